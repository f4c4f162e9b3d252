import csv
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_quotes.io.chapters import chapters
from spacy_quotes.io.writing.script import rows
from spacy_quotes.layout.paragraphs import split_paragraphs

BOOK = """The Lamp

CHAPTER I.

‘{Ann|There is a boat,}’ [she] said, ‘{+|and it is late.}’

* * *

He said {~Tom|that he knew}. ‘{Tom 0.4|Whose}’, he asked—‘{+|boat?

‘Tell me.}’ ‘{Ann|…}’

CHAPTER II.

'Twas the boys' turn."""


def test_a_book_in_order(run, result, store):
    store("in.jsonl", result(BOOK))
    found = run("convert", "in.jsonl", "--format", "script", "--threshold", "0.5").records
    assert [tuple(row.values())[1:7] for row in found] == [
        (0, 1, "narration", None, None, "The Lamp"),
        (1, 2, "narration", None, None, "CHAPTER I."),
        (1, 3, "speech", "Ann", 0.9, "There is a boat,"),
        (1, 3, "narration", None, None, "she said,"),
        (1, 3, "speech", "Ann", 0.9, "and it is late."),
        (1, 5, "narration", None, None, "He said that he knew."),
        (1, 5, "speech", "Tom", 0.4, "Whose"),
        (1, 5, "narration", None, None, "he asked"),
        (1, 5, "speech", "Tom", 0.4, "boat?"),
        (1, 6, "speech", "Tom", 0.4, "‘Tell me."),
        (2, 7, "narration", None, None, "CHAPTER II."),
        (2, 8, "narration", None, None, "'Twas the boys' turn."),
    ]


def test_one_voice_as_a_table(run, result, store):
    store("in.jsonl", result(BOOK))
    run("convert", "in.jsonl", "--format", "script", "-o", "ann.csv", "--speaker", "Ann")
    with Path("ann.csv").open(encoding="utf-8-sig") as file:
        found = [(row["paragraph"], row["text"]) for row in csv.DictReader(file)]
    assert found == [("3", "There is a boat,"), ("3", "and it is late.")]


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_it_can_be_resumed(extract, articles, output):
    extract(articles(2), "--format", "script", "-o", output)
    extract(articles(3, {0: "She left."}), "--format", "script", "-o", output, "--resume")
    written = Path(output).read_text("utf-8")
    assert sorted(re.findall(r"Number \d|She left", written)) == [
        *(f"Number {n}" for n in range(3)),
        "She left",
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.lists(st.tuples(st.text("ab é.,“”‘’\"'—_(\n", max_size=12), st.booleans()), max_size=8))
def test_no_word_is_lost_and_no_row_is_empty(result, parts):
    record = result("".join(f"{{Ann|{text}}}" if text and said else text for text, said in parts))
    found, text = list(rows(record)), record["text"]
    assert re.findall("[abé]", "".join(row["text"] for row in found)) == re.findall("[abé]", text)
    for row in found:
        assert row["text"] == text[row["start"] : row["end"]] == row["text"].strip()
        assert re.search("[abé]", row["text"])


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (
            "Chapter One: Rain|It rained.|# Chapter Twenty-Two|So.",
            ["Chapter One: Rain", "Chapter Twenty-Two"],
        ),
        ("I|It rained.|II.|So.|3|No.|Epilogue|Yes.", ["I", "II.", "3", "Epilogue"]),
        ("Chapter 1|Chapter 2|Chapter 3|A preface.|Chapter 1|It rained.", ["Chapter 1"]),
        ("Chapter 1|Chapter 2|Chapter 1|It rained.|Chapter 2|So.", ["Chapter 1", "Chapter 2"]),
        ("Chapter Eighteen|It rained.|212|So.", ["Chapter Eighteen"]),
        ("Chapter 11 protects the firm.|I know.|1984", []),
    ],
)
def test_headings_in_plain_text(text, titles):
    text = text.replace("|", "\n\n")
    assert [each.title for each in chapters({"text": text}, split_paragraphs(text))] == titles


def test_the_readers_chapters_come_first(result):
    record = result("Rain\n\nChapter 7\n\nSun") | {
        "chapters": [{"title": None, "start": 0}, {"title": "Sun", "start": 17}]
    }
    assert [row["chapter"] for row in rows(record)] == [1, 1, 2]
