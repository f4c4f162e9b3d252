"""`serve` under concurrent clients, beside `extract` on the same articles."""

from __future__ import annotations

import logging
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
import srsly
import urllib3

from ..corpora.gold import read_docs
from .stored_speed import children_seconds

_COMMAND = [sys.executable, "-m", "spacy_quotes.cli"]
_CLIENTS = 8
_START_SECONDS = 120


def benchmark_serve(corpus: Path, output: Path, articles: int = 500) -> None:
    """Measure on the articles of CORPUS, repeated with new words. Starting is not counted."""
    figures = measure([doc.text for doc in read_docs(corpus)], articles)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, figures)
    print(srsly.json_dumps(figures, indent=1))


def measure(texts: Sequence[str], count: int, *options: str) -> dict[str, Any]:
    documents = [
        {"id": number, "text": f"{text}\n\n" + " ".join(f"{a}{number}x" for a in "abcdefghij")}
        for number, text in enumerate(islice(cycle(texts), count + 1))
    ]
    start, whole = _extract(documents[:1], options), _extract(documents, options)
    command = {key: whole[key] - start[key] for key in whole}
    served = _serve(documents, options)
    return {
        "articles": count,
        "extract": command,
        "serve": served,
        "share_of_rate": command["seconds"] / served["seconds"],
        "share_of_rate_by_cpu": command["cpu_seconds"] / served["cpu_seconds"],
    }


def _extract(documents: list[dict[str, Any]], options: Sequence[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        srsly.write_jsonl(source, documents)
        start, cpu = time.perf_counter(), children_seconds()
        subprocess.run([*_COMMAND, "extract", source, "-o", target, *options], check=True)
        return {"seconds": time.perf_counter() - start, "cpu_seconds": children_seconds() - cpu}


def _serve(documents: list[dict[str, Any]], options: Sequence[str]) -> dict[str, Any]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    pool = urllib3.HTTPConnectionPool("127.0.0.1", port, maxsize=_CLIENTS, retries=False)
    command = [*_COMMAND, "serve", "--port", str(port), *options]
    server = psutil.Popen(command, stdout=subprocess.DEVNULL)

    def post(document: dict[str, Any]) -> tuple[bool, int]:
        answer = pool.request("POST", "/extract", json=document)
        is_right = answer.status == 200 and answer.json()["id"] == document["id"]
        return is_right, server.memory_info().rss // 10**6

    logging.getLogger("urllib3").setLevel(logging.ERROR)  # or each try before it is up is logged
    try:
        waiting = urllib3.Retry(_START_SECONDS * 2, backoff_factor=0.5, backoff_max=0.5)
        pool.request("POST", "/extract", json=documents[0], retries=waiting)
        start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        with ThreadPoolExecutor(_CLIENTS) as clients:
            right, sizes = zip(*clients.map(post, documents[1:]), strict=True)
        return {
            "seconds": time.perf_counter() - start,
            "cpu_seconds": sum(server.cpu_times()[:2]) - cpu,
            "errors": right.count(False),
            "megabytes_at_each_quarter": [sizes[(len(sizes) - 1) * n // 4] for n in (1, 2, 3, 4)],
        }
    finally:
        server.terminate()
        server.wait()
