"""How `people` and `convert` scale with the number of records."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
import srsly

from ..corpora.gold import read_docs
from ..io.documents import Record
from ..io.running.pipeline import load_pipeline
from ..io.writing.json_lines import to_line
from ..results.record import FORMAT, to_record

CALLS = {
    "people": "people -o people.csv",
    "convert to JSON Lines": "convert -o out.jsonl --threshold 0.9",
    "convert to CSV": "convert -o out.csv",
    "convert to SQLite": "convert -o out.sqlite",
    "convert --speaker": "convert -o out.jsonl --speaker Obama",
}
_LETTERS = str.maketrans("0123456789", "bdflmnprst")
_SAMPLE_SECONDS = 0.05


def benchmark_results(corpus: Path, output: Path, records: int = 100_000) -> None:
    """Measure on the results for the articles in CORPUS, repeated."""
    nlp = load_pipeline(None)
    found = [to_record(nlp(doc.text)) | {"text": doc.text} for doc in read_docs(corpus)]
    figures = [measure(found, size) for size in (records // 10, records)]
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, figures)


def measure(found: Sequence[Record], size: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.jsonl")
        quotes = _write(found, size, path)
        figures: dict[str, Any] = {
            "records": size,
            "quotes": quotes,
            "megabytes": path.stat().st_size // 10**6,
        }
        for name, call in CALLS.items():
            figures[name] = _run(call.split(), path)
            print(f"{size:,} records, {name}: {figures[name]}", flush=True)
        return figures


def _write(found: Sequence[Record], size: int, path: Path) -> int:
    """In half of the records every name is new, since the same few would hide a cost."""
    quotes = 0
    with path.open("wb") as file:
        for number, record in enumerate(islice(cycle(found), size)):
            head = {
                "format": FORMAT,
                "id": number,
                "meta": {"date": f"2024-01-{number % 28 + 1:02}"},
            }
            line = to_line(head | record)
            if number // len(found) % 2:
                ending = str(number).translate(_LETTERS).replace("", "a").encode()
                line = re.sub(rb'("name": "(?:[^"\\]|\\.)*)', rb"\1" + ending, line)
            file.write(line)
            quotes += len(record["quotes"])
    return quotes


def _run(call: list[str], results: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "spacy_quotes.cli", *call, results.name]
    start, cpu, peak = time.perf_counter(), children_seconds(), 0
    with psutil.Popen(command, cwd=results.parent) as running:
        while running.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, running.memory_info().rss)
            time.sleep(_SAMPLE_SECONDS)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    (results.parent / call[call.index("-o") + 1]).unlink()
    return {
        "seconds": round(time.perf_counter() - start, 1),
        "cpu_seconds": round(children_seconds() - cpu, 1),
        "peak_megabytes": peak // 10**6,
    }


def children_seconds() -> float:
    """The CPU time of the child processes that have ended."""
    return os.times().children_user + os.times().children_system
