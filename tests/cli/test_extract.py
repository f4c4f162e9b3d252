import csv
import json
import os
import pty
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_quotes.io import limits
from spacy_quotes.io.running import worker

TEXT = "😀 It rained.\r\n\r\n“Go,” said Ada."


def test_the_record(extract):
    Path("a.txt").write_bytes(TEXT.encode("utf-16"))
    result = extract("a.txt")
    speaker = {"id": 0, "name": "Ada", "named": True}
    quote = {
        "type": "direct",
        "text": "Go,",
        "spans": [[17, 20]],
        "cue": {"text": "said", "start": 22, "end": 26},
        "source": {"text": "Ada", "start": 27, "end": 30},
        "speaker": speaker,
        "confidence": 0.9,
        "evidence": "tag",
        "candidates": [],
        "addressee": None,
    }
    speaker = speaker | {"kind": "person", "aliases": [], "description": None, "mentions": []}
    speaker |= {"organization": None, "pronouns": None}
    found = {"quotes": [quote], "speakers": [speaker], "others": []}
    assert result.records == [
        {"format": 1, "id": "a.txt", "meta": {}, **found, "text": TEXT, "fingerprint": ANY}
    ]
    assert result.stderr.startswith("1 quote in 1 document (")


@pytest.mark.parametrize("stdin", [TEXT, json.dumps({"text": TEXT}), f'id;text\n1;"{TEXT}"'])
@pytest.mark.parametrize("arguments", [[], ["-", "-o", "-"]])
def test_standard_input(extract, stdin, arguments):
    (record,) = extract(*arguments, stdin=stdin.encode()).records
    assert record["quotes"][0]["spans"] == [[17, 20]]


def test_text_from_markup_comes_with_its_record(extract):
    (record,) = extract(stdin="<html><body><p><q>Go,</q> said <b>Ada</b>.</p></body>").records
    assert record["text"] == "“Go,” said Ada."
    assert record["quotes"][0]["spans"] == [[1, 4]]


def test_half_a_character_keeps_the_offsets(extract):
    (record,) = extract(stdin=json.dumps({"text": "\ud83d" + TEXT[1:], "by": "\ud83d"})).records
    assert record["quotes"][0]["spans"] == [[17, 20]]


def test_failures_keep_their_place_and_the_run_goes_on(extract, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100)
    rows = [{"text": "RAISE"}, {"text": "x" * 101}, {"text": "", "characters": {}}, {"text": TEXT}]
    lines = [json.dumps(row | {"id": n}) for n, row in enumerate(rows)]
    Path("in.jsonl").write_text("\n".join([*lines, "{"]))
    result = extract("in.jsonl", status=1)
    raised, long, miscast, fine, broken = result.records
    assert (raised["id"], raised["error"]) == (0, "in.jsonl, line 1: RuntimeError: oops")
    assert "limit of 100" in long["error"]
    assert "characters must be a list" in miscast["error"]
    assert fine["quotes"]
    assert f"Failed: {broken['error']}" in result.stderr
    assert "1 quote in 1 document, 4 failed" in result.stderr


def test_a_text_past_spacys_own_limit(extract):
    (record,) = extract(stdin=("x" * 99 + " ") * 11_000 + "“Go,” said Ada.").records
    assert record["quotes"][0]["spans"] == [[1_100_001, 1_100_004]]


def test_a_records_cast_wins_over_the_option(extract):
    Path("cast.json").write_text('[{"name": "Ada Marsh", "aliases": ["Ada"]}]', "utf-16")
    own = [{"name": "Ada Quill", "aliases": ["Ada"]}]
    lines = json.dumps({"text": TEXT}) + "\n" + json.dumps({"text": TEXT, "characters": own})
    records = extract("--characters", "cast.json", stdin=lines).records
    assert [each["speakers"][0]["name"] for each in records] == ["Ada Marsh", "Ada Quill"]


def test_csv(extract, articles):
    extract(articles(2), "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["id"], row["speaker"], row["text"]) for row in csv.DictReader(file)]
    assert rows == [("a0", "Ada", "Number 0,"), ("a1", "Ada", "Number 1,")]
    assert sorted(path.name for path in Path().iterdir()) == ["in.jsonl", "loads", "out.csv"]


def test_docbin(extract):
    extract("-o", "out.spacy", stdin=json.dumps({"id": "a", "text": TEXT, "page": 3}).encode())
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    assert (doc.text, doc.user_data["id"], doc.user_data["meta"]) == (TEXT, "a", {"page": 3})
    assert [(quote.text, quote.speaker.name) for quote in doc._.quotes] == [("Go,", "Ada")]


@pytest.mark.skipif(not hasattr(spacy.Language, "memory_zone"), reason="needs spaCy 3.8")
def test_the_vocabulary_does_not_grow(extract, articles, monkeypatch, plugin):
    nlp = spacy.load(plugin / "pipeline")
    monkeypatch.setattr(worker, "load_pipeline", lambda *_: nlp)
    extract(articles(100, {50: "RAISE"}), status=1)
    assert len(Path("loads").read_text().split()) == 1, "the run used another pipeline"
    assert "99" not in nlp.vocab.strings


def test_a_pipeline_from_a_config(extract, articles, plugin):
    from_config = extract(articles(1), pipeline=plugin / "pipeline/config.cfg")
    assert from_config.records == extract("in.jsonl").records


def test_a_terminal_gets_a_listing(start, articles):
    screen, terminal = pty.openpty()
    assert start(articles(1), stdout=terminal, env=os.environ | {"NO_COLOR": "1"}).wait() == 0
    shown = os.read(screen, 1000).decode().splitlines()
    assert shown[:3] == ["a0", "  Ada (direct, tag, 90%)", "    “Number 0,”"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["--format", "xml"], "must be one of jsonl, csv, html, docbin"),
        (["--input-format", "rtf"], "must be one of text"),
        (["--encoding", "base64"], "is unknown"),
        (["--resume"], "name it with -o"),
        (["--resume", "--overwrite"], "exclude each other"),
        (["--processes", "0"], "--processes"),
        (["-o", "in.jsonl", "--overwrite"], "both an input and the output"),
        (["-o", "."], "is a folder"),
        (["-o", "missing/out.jsonl"], "there is no folder missing"),
        (["-o", "out.xlsx"], "cannot be written"),
        (["--characters", "missing.json"], "No such file"),
        (["--characters", "in.jsonl"], "characters must be a list"),
    ],
)
def test_wrong_calls(extract, articles, arguments, cause):
    assert cause in extract(articles(1), *arguments, status=2).stderr


def test_a_wrong_pipeline_leaves_the_output_alone(extract, articles):
    spacy.blank("xx").to_disk("blank")
    Path("out.jsonl").write_text("Earlier")
    causes = {"blank": "finds no quotes", "missing": "is not a folder", ".": "cannot be loaded"}
    for pipeline, cause in causes.items():
        result = extract(articles(1), "-o", "out.jsonl", "--overwrite", pipeline=pipeline, status=2)
        assert cause in result.stderr
    assert Path("out.jsonl").read_text() == "Earlier"


def test_an_empty_pipeline_name(extract, articles):
    result = extract(articles(1), "--pipeline", "", pipeline=None, status=2)
    assert "--pipeline is empty" in result.stderr


def test_a_cluster_without_dask(extract, articles, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in extract(articles(1), "--scheduler", "anywhere", status=2).stderr
