"""The command from end to end, with the shipped model."""

import zipfile
from pathlib import Path

from spacy_quotes.results.record import to_record

FEED = Path(__file__).parents[2] / "assets/feed.xml"
TEXT = "Mayor Inès Calloway closed the bridge on Monday.\n\n“It is not safe,” she said.\n"

# Python's own attempts are stopped before they start. Native code's would leave a socket.
WATCHED_RUN = """
import sys

attempts = []
def watch(event, arguments):
    if event.startswith(("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby")):
        attempts.append(event)
        raise OSError("no network")
sys.addaudithook(watch)

import psutil
from spacy_quotes.cli import main
try:
    main()
finally:
    print(attempts + psutil.Process().net_connections("inet"))
"""


def said(record):
    return [(q["speaker"] and q["speaker"]["name"], q["text"]) for q in record["quotes"]]


def test_the_sample_feed_gives_what_python_gives(extract, nlp):
    records = extract(FEED, pipeline=None).records
    assert ("Priya Raman", "Half of my customers walk over that bridge,") in said(records[0])
    for record in records:
        for quote in record["quotes"]:
            assert quote["text"] == " ".join(record["text"][a:b] for a, b in quote["spans"])
        assert to_record(nlp(record["text"])).items() <= record.items()


def test_files_as_people_save_them_give_the_same_quotes(extract):
    Path("in").mkdir()
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        Path(f"in/{encoding}.txt").write_text(TEXT, encoding, newline="\r\n")
    Path("in/table.csv").write_text(f'Stories\n\nID;Body\n1;"{TEXT}"', "cp1252")
    found = [said(record) for record in extract("in", pipeline=None).records]
    assert found == [[("Inès Calloway", "It is not safe,")]] * 5


def test_a_run_on_local_files_opens_no_connection(launch):
    remote = "http://127.0.0.1:9"
    Path("in").mkdir()
    Path("in/a.txt").write_text(TEXT, "utf-8")
    page = f'<link rel="stylesheet" href="{remote}"><img src="{remote}"><p>{TEXT}</p>'
    Path("in/b.html").write_text(page, "utf-8")
    Path("in/c.xml").write_text(
        f'<!DOCTYPE rss SYSTEM "{remote}"><rss version="2.0"><channel><item>'
        f"<link>{remote}</link><title>{remote}</title></item></channel></rss>"
    )
    with zipfile.ZipFile("in/d.epub", "w") as book:
        book.writestr("META-INF/container.xml", '<c><rootfile full-path="p"/></c>')
        package = '<p><item id="1" href="1"/><itemref idref="1"/></p>'
        book.writestr("p", f'<!DOCTYPE p SYSTEM "{remote}">{package}')
        book.writestr("1", page)
    run = launch("-c", WATCHED_RUN, "extract", "in", "-o", "report.html")
    connections, summary = run.communicate()
    assert run.returncode == 0, summary
    assert "in 4 documents" in summary
    assert connections == "[]\n"
