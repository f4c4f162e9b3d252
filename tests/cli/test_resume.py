import csv
import json
import re
import resource
import signal
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

OUTPUTS = ["out.jsonl", "out.csv", "out.html", "out.spacy"]


def ids_in(name):
    path = Path(name)
    if path.suffix == ".spacy":
        return [doc.user_data["id"] for doc in DocBin().from_disk(path).get_docs(spacy.Vocab())]
    text = path.read_text("utf-8-sig")
    if path.suffix == ".csv":
        return [row["id"] for row in csv.DictReader(text.splitlines())]
    if path.suffix == ".html":
        return [json.loads(each)["id"] for each in re.findall('"record">(.*)</script>', text)]
    return [json.loads(line)["id"] for line in text.splitlines()]


def first(count):
    return [f"a{n}" for n in range(count)]


@pytest.mark.parametrize("name", OUTPUTS)
def test_reruns_add_only_what_is_new(extract, articles, name):
    extract(articles(2), "-o", name, "--resume")
    assert "1 document, 2 already done" in extract(articles(3), "-o", name, "--resume").stderr
    extract(articles(1), "-o", name, "--resume")
    assert ids_in(name) == first(3)


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_failure_is_tried_again_and_replaced(extract, articles, name):
    for _ in range(2):
        extract(articles(3, {1: "RAISE"}), "-o", name, "--resume", status=1)
        assert ids_in(name).count("a1") == name.endswith(("jsonl", "html"))
    extract(articles(3), "-o", name, "--resume")
    assert ids_in(name) == ["a0", "a2", "a1"]


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_is_replaced_only_when_asked(extract, articles, name):
    Path(name).write_text("My notes\n")
    assert "--overwrite" in extract(articles(1), "-o", name, status=2).stderr
    assert "cannot resume" in extract("in.jsonl", "-o", name, "--resume", status=2).stderr
    assert Path(name).read_text() == "My notes\n"
    extract("in.jsonl", "-o", name, "--overwrite")
    assert ids_in(name) == first(1)


def test_a_crash_between_the_output_and_removing_its_journal(extract, articles):
    extract(articles(2), "-o", "out.csv")
    extract("in.jsonl", "-o", "out.csv.partial", "--format", "jsonl")
    extract(articles(3), "-o", "out.csv", "--resume")
    assert ids_in("out.csv") == first(3)


@pytest.mark.parametrize(
    ("name", "stop", "status"),
    [("out.jsonl", signal.SIGKILL, -signal.SIGKILL), ("out.csv", signal.SIGINT, 130)],
)
def test_a_stopped_run_and_a_rival(extract, start, articles, wait_until, name, stop, status):
    def hear_interrupts():  # a shell's background job ignores them
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    run = start(articles(6, {3: "WAIT"}), "-o", name, preexec_fn=hear_interrupts)
    wait_until(Path("waiting").exists)
    assert "another run" in extract("in.jsonl", "-o", name, "--resume", status=2).stderr
    run.send_signal(stop)
    assert run.wait() == status
    Path("go").touch()
    assert "--resume" in extract("in.jsonl", "-o", name, status=2).stderr
    assert "3 already done" in extract("in.jsonl", "-o", name, "--resume").stderr
    assert ids_in(name) == first(6)


@pytest.mark.parametrize(("name", "room"), [("out.jsonl", 1000), ("out.html", 10_000)])
def test_a_disk_that_fills(extract, articles, name, room):
    articles(6)
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1]))
    try:
        result = extract("in.jsonl", "-o", name, status=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert re.search(f"cannot write {name}.*--resume", result.stderr)
    assert "already done" in extract("in.jsonl", "-o", name, "--resume").stderr
    assert ids_in(name) == first(6)
