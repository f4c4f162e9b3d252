import gzip
import os
from pathlib import Path

import pytest

from spacy_quotes.io import limits
from spacy_quotes.io.errors import UsageError
from spacy_quotes.io.reading.inputs import Inputs
from spacy_quotes.io.reading.options import ReadOptions


def test_a_folder_in_order_without_strays(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    Path("in/deep").mkdir(parents=True)
    for name in ("b.TXT", "a.txt", "deep/c.txt", ".hidden.txt", "photo.png"):
        Path("in", name).write_text("Words.")
    Path("in/out.jsonl").touch()
    Path("in/deep/circle").symlink_to("..")
    Path("in/gone.txt").symlink_to("nowhere")
    *documents, gone = Inputs(["in", "./in/a.txt"], ReadOptions(), output=Path("in/out.jsonl"))
    assert [each.id for each in documents] == ["in/a.txt", "in/b.TXT", "in/deep/c.txt"]
    assert gone.cause == "No such file or directory"
    assert "left out 1 of its files, such as photo.png" in caplog.text


@pytest.mark.parametrize(
    ("argument", "cause"),
    [("missing.txt", "no such file"), ("Words " * 99, "pipe it"), ("ftp://a.example", "only http")],
)
def test_wrong_inputs_are_refused_at_once(argument, cause):
    with pytest.raises(UsageError, match=cause):
        Inputs([argument], ReadOptions())


def test_a_pipe_is_read_as_it_comes():
    reading, writing = os.pipe()
    os.write(writing, b'{"text": "First."}\n')
    items = iter(Inputs([f"/dev/fd/{reading}"], ReadOptions()))
    assert next(items).text == "First."
    os.close(writing)
    assert not list(items)
    os.close(reading)


@pytest.mark.parametrize("text", ["[Aside] “No.”", "<laughs> No.", "{sic} No.", "Well, no story."])
def test_prose_without_a_name_is_text(read, text):
    assert [item.text for item in read("download", text)] == [text]


def test_an_empty_export_is_noted(read, caplog):
    assert read("a.csv", "id,text\n") == []
    assert "a.csv holds no documents" in caplog.text


class TestLimits:
    @pytest.fixture(autouse=True)
    def small_limits(self, monkeypatch):
        monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100)
        monkeypatch.setattr(limits, "LINE_CHARACTERS", 200)
        monkeypatch.setattr(limits, "UNPACKED_BYTES", 5000)

    def test_a_text(self, read):
        assert len(read("a.txt", "x" * 100)[0].text) == 100
        assert read("a.txt", "x" * 101)[0].cause == "the text is over the limit of 100 characters"

    @pytest.mark.parametrize(
        ("name", "form"),
        [("a.jsonl", '{"text": "%s"}\n{"text": "Next."}'), ("a.csv", "id,text\n1,%s\n2,Next.")],
    )
    def test_the_line_after_a_long_one_is_read(self, read, name, form):
        failure, document = read(name, form % ("x" * 1000))
        assert "limit of 200" in failure.cause
        assert document.text == "Next."

    @pytest.mark.parametrize(
        "name", ["a.jsonl.gz", "a.json.gz", "a.csv.gz", "a.xml.gz", "a.htm.gz"]
    )
    def test_packed_data_without_end(self, read, name):
        (failure,) = read(name, gzip.compress(b'{"text": "' + b"x" * 1_000_000))
        assert "over the limit" in failure.cause

    def test_a_book(self, read, epub):
        assert "unpacked file" in read("a.epub", epub("x" * 100_000))[0].cause
