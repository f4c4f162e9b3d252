"""The report as a file. What it does in a browser is tested in tests/browser."""

import json
import re
from pathlib import Path

import pytest

from spacy_quotes.io.report.look import asset, colour
from spacy_quotes.io.writing import report

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def written(tmp_path):
    def written(*records):
        with (tmp_path / "report.html").open("wb") as file:
            report.write(records, file)
        return (tmp_path / "report.html").read_text("utf8")

    return written


def test_it_gives_its_records_back(result, written, tmp_path):
    record = result("“{Ann 0.6, Tom 0.3|</script><!-- 😀}”", meta={"Headline": "<b>"})
    record["rejected"] = [{"type": "direct", "text": "“", "spans": [[0, 1]]}]
    failure = {"format": 1, "id": "b", "error": "b: no text"}
    assert written(record, failure).count("<!--") == 0
    assert list(report.read(tmp_path / "report.html")) == [record, failure]


def test_it_loads_nothing(result, written):
    html = written(result("“{Ann|Yes.}”"))
    assert "default-src 'none'" in html
    assert not re.search(r"src=|href=|url\(|@import", html)


def test_notes_that_people_added_stay_out(result, written):
    record = result("“{Ann|Yes.}”", Ann={"phone": "555-0100"})
    record["quotes"][0]["note"] = "off the record"
    assert not re.search("555-0100|off the record", written(record))


def test_a_path_keeps_only_the_folders_that_tell_it_apart(result, written, tmp_path):
    ids = {
        "/secret/a.txt": "a.txt",
        "/secret/jan/b.txt": "jan/b.txt",
        "C:\\secret\\feb\\b.txt": "feb/b.txt",
        "https://courier.example/a.txt": "https://courier.example/a.txt",
        "file:///secret/c.txt": "c.txt",
        7: 7,
    }
    assert "secret" not in written(*(result("“{Ann|Yes.}”", id=id_) for id_ in ids))
    again = list(report.read(tmp_path / "report.html"))
    written(*again)
    assert [each["id"] for each in report.read(tmp_path / "report.html")] == list(ids.values())


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("/Users/jane/secret/a.docx", "a.docx"),
        ("secret/a b.PDF", "a b.PDF"),
        ("D:\\secret\\notes", "notes"),
        ("s3://secret/a", "a"),
        ("AC/DC on Amazon.com", "AC/DC on Amazon.com"),
        ("https://courier.example/a.html", "https://courier.example/a.html"),
    ],
)
def test_a_path_in_a_field_loses_its_folders(result, written, tmp_path, given, shown):
    assert "secret" not in written(result("“{Ann|Yes.}”", meta={"source": given, "title": given}))
    assert next(report.read(tmp_path / "report.html"))["meta"] == {"source": shown, "title": shown}


def test_a_missing_value_from_pandas_is_no_title(result, written):
    html = written(result("“{Ann|Yes.}”", meta={"title": float("nan"), "headline": "Bridge"}))
    assert json.loads(re.search('class="record">(.*)</script>', html)[1])["meta"] == {
        "headline": "Bridge"
    }


def test_a_text_without_line_breaks_is_shown_in_parts(result, written):
    record = result("It rained all day. " * 600 + "“{Ann|Yes.}”")
    parts = json.loads(re.search('class="record">(.*)</script>', written(record))[1])["page"]
    texts = [record["text"][start:end] for start, end in parts["paragraphs"]]
    assert "".join(texts) == record["text"]
    assert max(map(len, texts)) <= 4000


def test_a_large_cast_shares_no_colour():
    assert len({colour(number) for number in range(300)}) == 300


@pytest.mark.parametrize("page", ["components.md", "methods.md"])
def test_every_evidence_word_is_explained(page):
    table = re.search(
        r"^\| `evidence` \|.*\n\|---.*\n((\|.*\n)+)", (DOCS / page).read_text("utf8"), re.M
    )
    words = re.findall("`(.*?)`", " ".join(row.split("|")[1] for row in table[1].splitlines()))
    assert words
    assert [word for word in words if f'"{word}":' not in asset("templates", "help.html")] == []
