"""Files that the first release lost or altered, each through the command and the real models.

They are model-written, with invented names.
"""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_quotes.cli.app import app
from spacy_quotes.io.running import worker

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch, nlp):
    shutil.copytree(Path(__file__).with_name("files"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(worker, "load_pipeline", lambda *_: nlp)


def extract(*arguments, status=0):
    result = CliRunner().invoke(app, ["extract", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    lines = Path("q.jsonl").read_text("utf8") if "q.jsonl" in arguments else result.stdout
    return [json.loads(line) for line in lines.splitlines()]


def quotes(records, *types):
    found = (quote for record in records for quote in record.get("quotes", []))
    return [quote for quote in found if not types or quote["type"] in types]


def speakers(records, *types):
    return [quote["speaker"] and quote["speaker"]["name"] for quote in quotes(records, *types)]


def test_exports():
    Path("exports/feb.csv").rename("feb.csv")
    extract("exports", "-o", "q.jsonl", "--resume")
    Path("feb.csv").rename("exports/feb.csv")
    records = extract("exports", "-o", "q.jsonl", "--resume")
    assert speakers(records) == ["Cy Norr", "Di Pell", "Ada Marsh", "Bo Lind"]


def test_feed_days():
    extract("feed-day1.xml", "-o", "q.jsonl", "--resume")
    assert speakers(extract("feed-day2.xml", "-o", "q.jsonl", "--resume")) == [
        "Ada Marsh",
        "Bo Lind",
    ]


def test_bad_line():
    extract(path := Path("bad-line.jsonl"), "-o", "q.jsonl", status=1)
    path.write_text(path.read_text().replace('"no"', "no"))
    assert [each["id"] for each in extract(path, "-o", "q.jsonl", "--resume")] == ["a", "b"]


def test_first_line_cut():
    failure, *records = extract("first-line-cut.jsonl", status=1)
    assert "line 1" in failure["error"]
    assert speakers(records) == ["Ada Marsh"] * 3


def test_deep():
    records = extract("deep.jsonl", "--processes", 2)
    assert speakers(records) == ["Ada Marsh"]
    assert records == extract("deep.jsonl")


def test_private_columns():
    extract("private-columns.csv", "-o", "r.html")
    page = Path("r.html").read_text("utf8")
    assert "Ada Marsh" in page
    assert "555-0100" not in page
    assert "ex-husband" not in page


@pytest.mark.parametrize(
    ("name", "count"),
    [("header-stolen.csv", 3), ("header-stolen-body.csv", 2), ("unquoted.tsv", 3)],
)
def test_every_row_is_read(name, count):
    assert ["said" in each["text"] for each in extract(name)] == [True] * count


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("multiline-header.csv", ["Ottoline Speke"]),
        ("character-count.csv", ["Ines Calloway"]),
        ("wordpress.csv", ["Ines Calloway", "Priya Raman"]),
        ("inline-tags.jsonl", ["Ines Calloway", "Priya Raman"]),
        ("wordpress-rest.json", ["Ines Calloway"]),
        ("jsonfeed-html.json", ["Ottoline Speke"]),
        ("media-desc.xml", ["Ottoline Speke", "Dev Raikar"]),
        ("cp1250.txt", ["Łukasz Wróbel", "Jiří Dvořáček"]),
        ("sjis.txt", ["Aiko Mori", "Ken Sato"]),
        ("koi8.txt", ["Иван Петров"]),
        ("inline-time.html", ["Ottoline Speke", "Dev Raikar"]),
        ("inline-button.html", ["Ottoline Speke", "Dev Raikar"]),
        ("split-2.html", ["Ottoline Speke", "Dev Raikar"]),
        ("fn-sup.epub", ["Yevgenia", "Osric", "Yevgenia"]),
        ("fn-aside.epub", ["Yevgenia", "Osric", "Yevgenia"]),
        ("linear-no.epub", ["Yevgenia", "Osric", "Yevgenia"]),
        ("missing-cover.epub", ["Yevgenia"]),
    ],
)
def test_direct_quotes(name, expected):
    assert speakers(extract(name), "direct") == expected


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("inline-time.html", "“We will reopen by next May at the latest,” said Ottoline Speke."),
        ("inline-button.html", "said Ottoline Speke, the chair."),
        ("inline-button.html", "said Dev Raikar, a fishmonger."),
        ("split-2.html", "flooded the cellars.\n\nA survey of the building"),
        ("blockquote.html", "wrote:\n\n> The board acted"),
        ("blockquote.html", "> “We have heard that before.”\n\n— Dev Raikar, fishmonger\n\n"),
        ("tweet.html", "my word.\n\n— Dov Halloran (@dovhalloran) March 3, 2024\n\n"),
        ("post.md", "wrote:\n\n> We are sorry for the trouble. Extra buses will run from Monday."),
        ("entities.jsonl", '"It is not safe," she said.\n\n“We will lose trade. It’s a'),
        ("dropcap-img.epub", "“The kiln is cold,” said Yevgenia."),
        ("pdf-paste.txt", "and the bearings have failed,” Wrobel said."),
    ],
)
def test_the_text(name, words):
    assert words in extract(name)[0]["text"]


@pytest.mark.parametrize(
    ("name", "meta"),
    [
        ("character-count.csv", {"words": "7", "characters": "37"}),
        ("meta.epub", {"title": "T", "author": "Ann Author", "date": "1911"}),
    ],
)
def test_meta(name, meta):
    assert extract(name)[0]["meta"] == meta


def test_wordpress_export():
    (post,), (story,) = (
        extract("wordpress-export.xml"),
        extract(ROOT / "assets/samples/lighthouse.txt"),
    )
    assert len(post["quotes"]) == 7
    assert post["quotes"] == story["quotes"]


def test_dates():
    metas = [each["meta"] for each in extract("dates.xml")]
    times = ("09:00", "04:30", "00:00")
    assert [each["date"] for each in metas[:3]] == [f"2026-03-03T{each}:00Z" for each in times]
    assert metas[3]["author"] == "A One; B Two"


def test_german():
    assert "not English; it looks like German" in extract("german.txt", status=1)[0]["error"]


def test_pdf_paste():
    assert set(speakers(extract("pdf-paste.txt"))) == {"Ines Calloway", "Tomasz Wrobel"}


def test_byline():
    assert not quotes(extract("byline.epub"))[0]["speaker"]["named"]


def test_drop_cap():
    assert quotes(extract("dropcap-img.epub"))[0]["text"] == "The kiln is cold,"


def test_front_matter():
    assert "council shut" not in extract("post.md")[0]["text"]


@pytest.mark.parametrize("name", ["transcript.txt", "transcript-numbered.txt"])
def test_transcripts(name):
    assert len(quotes(extract(name), "direct")) == 4


@pytest.mark.parametrize(
    ("name", "words", "speaker"),
    [
        ("post.md", "We are sorry", "Oren Valdis"),
        ("blockquote.html", "The board acted", "Imelda Farraday"),
        ("blockquote.html", "We have heard", "Dev Raikar"),
        ("tweet.html", "The market will", "Dov Halloran"),
    ],
)
def test_block_quotations(name, words, speaker):
    (quote,) = [each for each in quotes(extract(name), "direct") if each["text"].startswith(words)]
    assert quote["speaker"]["name"] == speaker


def test_entities():
    assert speakers(extract("entities.jsonl"), "direct") == ["Ines Calloway", "Priya Raman"]
