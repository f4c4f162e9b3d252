import importlib
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_quotes.cli.app import app


@pytest.fixture(scope="session")
def plugin(tmp_path_factory):
    """A folder in which any process finds the quick test component by its entry point."""
    folder = tmp_path_factory.mktemp("plugin")
    shutil.copy(Path(__file__).with_name("regex_quotes.py"), folder)
    info = folder / "regex_quotes-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: regex-quotes\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_factories]\nregex_quotes = regex_quotes:make\n")
    with pytest.MonkeyPatch.context() as patch, chdir(folder):
        patch.syspath_prepend(folder)
        importlib.import_module("regex_quotes")
        nlp = spacy.blank("en")
        nlp.tokenizer.rules = {}  # they take most of the time to load
        nlp.add_pipe("regex_quotes")
        nlp.to_disk("pipeline")
    return folder


@pytest.fixture(autouse=True)
def workplace(plugin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(plugin)
    monkeypatch.setenv("PYTHONPATH", str(plugin), prepend=os.pathsep)


@pytest.fixture
def run():
    """Run a command in this process. Its JSON Lines are in the result's `records`."""

    def run(*arguments, stdin=None, status=0):
        call = list(map(str, arguments))
        result = CliRunner().invoke(app, call, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        lines = result.stdout.splitlines()
        result.records = [json.loads(line) for line in lines if line.startswith("{")]
        return result

    return run


@pytest.fixture
def extract(run, plugin):
    def extract(*arguments, pipeline=plugin / "pipeline", **options):
        return run(
            "extract", *arguments, *(["--pipeline", pipeline] if pipeline else []), **options
        )

    return extract


@pytest.fixture
def store():
    """Write values as JSON Lines."""
    return lambda name, *values: Path(name).write_text(
        "".join(f"{json.dumps(v)}\n" for v in values)
    )


@pytest.fixture
def launch():
    """Start Python in a process of its own, which ends with the test."""
    started = []

    def launch(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        started.append(subprocess.Popen([sys.executable, *map(str, arguments)], **options))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def start(launch, plugin):
    """Start the command in a process of its own."""
    command = ["-m", "spacy_quotes.cli", "extract", "--pipeline", plugin / "pipeline"]
    return lambda *arguments, **options: launch(*command, *arguments, **options)


@pytest.fixture
def articles():
    """Write a file of articles with one quote each. `endings` adds words to some."""

    def articles(count, endings=None):
        with Path("in.jsonl").open("w") as file:
            for n in range(count):
                text = f'"Number {n}," said Ada. {(endings or {}).get(n, "")}'
                print(json.dumps({"id": f"a{n}", "text": text}), file=file)
        return "in.jsonl"

    return articles


@pytest.fixture
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    return wait_until
