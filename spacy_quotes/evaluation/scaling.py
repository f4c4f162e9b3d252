"""How `spacy-quotes extract` scales with the number of articles and of processes."""

from __future__ import annotations

import json
import os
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

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_SAMPLE_SECONDS = 0.1


def benchmark_scaling(corpus: Path, output: Path, words: int = 100) -> None:
    """Measure on the first WORDS words of each training article in CORPUS."""
    docs = read_docs(corpus / "train" / "polnear.spacy")
    with tempfile.TemporaryDirectory() as folder:
        articles = Path(folder, "articles.jsonl")
        srsly.write_jsonl(
            articles, ({"text": " ".join(doc.text.split(" ")[:words])} for doc in docs)
        )
        figures = measure_scaling(articles)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, figures)
    print(srsly.json_dumps(figures, indent=1))


def measure_scaling(
    articles: Path, *, sizes: tuple[int, int] = (1_000, 10_000), pipeline: str | None = None
) -> dict[str, Any]:
    """Run the command on both sizes in one process, and on the smaller in two.

    `articles` is a JSON Lines file whose objects have `text`. A short one is repeated, each time
    with new words added, since a repeated vocabulary would hide a leak. `speed_up` compares
    the rates once records flow, and `speed_up_with_start` the whole commands.
    """
    with articles.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in islice(filter(str.strip, lines), max(sizes))]
    if not texts:
        raise ValueError(f"{articles} has no articles")
    few, many = sizes
    small, parallel, large = (
        _run(texts, count, processes, pipeline)
        for count, processes in ((few, 1), (few, 2), (many, 1))
    )
    return {
        "runs": [small, parallel, large],
        "memory_growth": large["peak_megabytes"] / small["peak_megabytes"],
        "speed_up": parallel["articles_a_second"] / small["articles_a_second"],
        "speed_up_with_start": small["seconds"] / parallel["seconds"],
    }


def _run(texts: Sequence[str], count: int, processes: int, pipeline: str | None) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "articles.jsonl"), Path(folder, "quotes.jsonl")
        _write_articles(texts, count, source)
        command = [sys.executable, "-m", "spacy_quotes.cli", "extract", str(source)]
        command += ["-o", str(target), "--processes", str(processes)]
        command += ["--pipeline", pipeline] if pipeline else []
        seconds, start_seconds, peak = _watch(command, target)
    return {
        "articles": count,
        "processes": processes,
        "seconds": seconds,
        "start_seconds": start_seconds,
        "articles_a_second": count / (seconds - start_seconds),
        "peak_megabytes": peak / 1e6,
    }


def _write_articles(texts: Sequence[str], count: int, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(islice(cycle(texts), count)):
            if number >= len(texts):
                text += "\n\n" + " ".join(f"{letter}{number}x" for letter in "abcdefghij")
            print(json.dumps({"id": number, "text": text}), file=file)


def _watch(command: list[str], output: Path) -> tuple[float, float, int]:
    """Seconds in all and until the pipeline was ready, and all processes' peak resident bytes."""
    start = ready = time.perf_counter()
    peak = 0
    with subprocess.Popen(command, env=os.environ | _ONE_THREAD) as running:
        root = psutil.Process(running.pid)
        while running.poll() is None:
            if not output.exists():
                ready = time.perf_counter()
            with suppress(psutil.NoSuchProcess):
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(_SAMPLE_SECONDS)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    return time.perf_counter() - start, ready - start, peak
