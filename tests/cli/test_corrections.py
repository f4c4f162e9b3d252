import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

LONG = "We will not build it this year,"


def names(records):
    return [quote["speaker"]["name"] for record in records for quote in record["quotes"]]


@pytest.mark.parametrize(
    ("document", "given", "text", "applies"),
    [
        (7, "7", "No.", True),
        ("books/emma.txt", "./books/emma.txt", "No.", True),
        ("/home/eva/books/emma.txt", "emma.txt", "No.", True),
        ("emma.txt", "books\\emma.txt", "No.", True),
        ("one/emma.txt", "two/emma.txt", LONG, False),
        ("a1", "a2", LONG, False),
        ("a1", None, LONG, True),
        ("a1", None, "No.", False),
        ("0123456789abcdef", "0123456789abcdef", "No.", True),
        ("0123456789abcdef", "fedcba9876543210", LONG, True),  # an edit changed the text's hash
        ("0123456789abcdef", "fedcba9876543210", "No.", False),
    ],
)
def test_which_document_is_meant(run, result, store, document, given, text, applies):
    store("in.jsonl", result(f"“{{Ann|{text}}}”", document))
    store("fixes.jsonl", {"id": given, "text": text, "speaker": "Tom"})
    done = run("convert", "in.jsonl", "--corrections", "fixes.jsonl")
    assert names(done.records) == ["Tom" if applies else "Ann"]
    assert ("fixes.jsonl, line 1" in done.stderr) is not applies


def test_a_correction_that_no_longer_matches_is_reported(extract, articles, store):
    gone = ({"id": f"z{n}", "text": "Gone", "not_quote": True} for n in range(12))
    store("fixes.jsonl", {"id": "a0", "text": "Number 9,", "speaker": "Tom"}, *gone)
    notes = extract(articles(1), "--corrections", "fixes.jsonl").stderr
    assert 'line 1: the correction of "Number 9," does not match: in a0, no quote has' in notes
    assert "there is no document z0" in notes
    assert "2 more corrections" in notes


@pytest.mark.parametrize("output", ["out.jsonl", "out.sqlite", "out.csv", "out.html", "out.spacy"])
def test_resuming_corrects_what_is_stored(run, extract, articles, store, output):
    extract(articles(3), "-o", output)
    store("in.jsonl", {"id": "new", "text": '"Fresh," said Ada.'})
    store(
        "fixes.jsonl",
        {"id": "a0", "text": "Number 0,", "speaker": "Tom"},
        {"id": "a1", "text": "Number 1,", "not_quote": True},
        {"id": "new", "text": "Fresh,", "speaker": "Ida"},
    )
    assert (
        "match"
        not in extract("in.jsonl", "-o", output, "--resume", "--corrections", "fixes.jsonl").stderr
    )
    once = run("convert", output).records
    assert sorted(names(once)) == ["Ada", "Ida", "Tom"]
    extract("in.jsonl", "-o", output, "--resume", "--corrections", "fixes.jsonl")
    extract("in.jsonl", "-o", output, "--resume")
    assert run("convert", output).records == once


@pytest.mark.parametrize(
    "save",
    [
        lambda fixes: json.dumps(fixes, indent=2).encode(),
        lambda fixes: "\r\n\r\n".join(json.dumps(f, indent=1) for f in fixes).encode("utf-16"),
    ],
)
def test_as_people_save_them(run, result, store, save):
    store("in.jsonl", result("{~Ann|One} {~Ann|Two}"))
    fixes = [{"id": "a1", "text": text, "speaker": "Inès"} for text in ("One", "Two")]
    Path("fixes.json").write_bytes(save(fixes))
    assert names(run("convert", "in.jsonl", "--corrections", "fixes.json").records) == ["Inès"] * 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "a1", "text": "No."\n{}', "line 2: not valid JSON"),
        ('{"id": "a1", "text": "No.", "speker": "Tom"}', 'line 2 needs either a "speaker"'),
        ('{"id": [1], "text": "No.", "speaker": "Tom"}', 'line 2: "id"'),
    ],
)
def test_a_wrong_line_stops_the_call(extract, articles, line, message):
    Path("fixes.jsonl").write_text('{"text": "Yes.", "not_quote": true}\n' + line)
    assert message in extract(articles(1), "--corrections", "fixes.jsonl", status=2).stderr


def test_the_corrections_are_never_overwritten(extract, articles, store):
    store("fixes.jsonl", {"text": "Yes.", "not_quote": True})
    options = "--corrections", "fixes.jsonl", "-o", "fixes.jsonl", "--overwrite"
    assert "both an input and the output" in extract(articles(1), *options, status=2).stderr


@pytest.mark.parametrize(
    ("ids", "given"),
    [
        (("0123456789abcdef", "fedcba9876543210"), "0123456789abcdef"),
        (("jan/a.txt", "feb/a.txt"), "a.txt"),
    ],
)
def test_neighbouring_words_tell_documents_apart(run, result, store, ids, given):
    store(
        "in.jsonl",
        *(
            result(f"“{{Ann|{LONG}}}” {tag}", id_)
            for id_, tag in zip(ids, ["he said on Monday", "she wrote"], strict=True)
        ),
    )
    store(
        "fixes.jsonl", {"id": given, "text": LONG, "after": "he said on Monday", "speaker": "Tom"}
    )
    assert names(run("convert", "in.jsonl", "--corrections", "fixes.jsonl").records) == [
        "Tom",
        "Ann",
    ]


def test_an_id_that_convert_gave_can_be_corrected(run, result, store):
    store("jan.jsonl", result("{Ann|No.} In January.", 1))
    store("feb.jsonl", result("{Ann|No.} In February.", 1))
    store("fixes.jsonl", {"id": "1#2", "text": "No.", "speaker": "Tom"})
    assert names(
        run("convert", "jan.jsonl", "feb.jsonl", "--corrections", "fixes.jsonl").records
    ) == ["Ann", "Tom"]


def test_a_corrected_database_keeps_its_ids_and_the_users_columns(extract, articles, store):
    extract(articles(2, {0: '"More," said Ada.'}), "-o", "out.db")
    store("fixes.jsonl", {"id": "a0", "text": "More,", "speaker": "Tom"})
    with closing(sqlite3.connect("out.db", isolation_level=None)) as db:
        db.executescript(
            "ALTER TABLE quotes ADD COLUMN checked; UPDATE quotes SET checked = 10 * id"
        )
        extract("in.jsonl", "-o", "out.db", "--resume", "--corrections", "fixes.jsonl")
        found = db.execute("SELECT id, checked, speaker FROM quotes").fetchall()
    assert found == [(1, 10, "Ada"), (2, 20, "Tom"), (3, 30, "Ada")]
