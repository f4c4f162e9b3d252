"""Words per CPU second, start-up time and peak memory, beside en_core_web_sm and textacy.

A word is what stands between white space. Each measurement has a fresh process and one thread.
"""

from __future__ import annotations

import contextlib
import importlib.util
import multiprocessing
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from wasabi import msg

from ..corpora.gold import read_docs
from ..pipeline import stages_before_attributor

_WARM_UP = '"Good morning," said Ann. She sat down.'
_PEER_CHARACTERS = 100_000  # en_core_web_sm needs about a gigabyte for each such part of a novel
_TURN_CHARACTERS = 20_000


def benchmark(
    corpus: Path, output: Path, peer: str = "en_core_web_sm", novel: str = "Emma"
) -> None:
    """Measure on the dev articles and on one novel of CORPUS. PEER is a pipeline's name or path."""
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"))
    novels = read_docs(corpus / "train" / "pdnc.spacy")
    book = next((doc.text for doc in novels if doc.user_data["id"] == novel), None)
    if book is None:
        raise ValueError(f"{corpus / 'train' / 'pdnc.spacy'} has no novel called {novel!r}.")
    texts = {
        "news": [doc.text for doc in read_docs(corpus / "dev" / "polnear.spacy")],
        novel: [book],
    }
    results: dict[str, Any] = {}
    for name, own in texts.items():
        results[name] = {
            "spacy_quotes": _in_new_process(measure_ours, own),
            "en_core_web_sm": _in_new_process(measure_peer, own, peer, False),
        }
        if importlib.util.find_spec("textacy"):
            results[name]["textacy"] = _in_new_process(measure_peer, own, peer, True)
    for name, (once, ten_times) in _hard_texts(book).items():
        results[name] = {
            "once": _in_new_process(measure_ours, [once]),
            "ten times": _in_new_process(measure_ours, [ten_times]),
        }
    for name, rows in results.items():
        header = (name, "words a second", "seconds", "start-up seconds", "peak MB")
        keys = ("words_per_second", "seconds", "start_up_seconds", "peak_megabytes")
        msg.table(
            [(system, *(row[key] for key in keys)) for system, row in rows.items()],
            header=header,
            divider=True,
        )
    ratios = {name: _in_new_process(ratio_in_turns, own, peer) for name, own in texts.items()}
    msg.table(ratios, header=("in turns", "times en_core_web_sm"), divider=True)
    results["in turns"] = ratios
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)


def _hard_texts(book: str) -> dict[str, tuple[str, str]]:
    """Texts that would show any cost that grows faster than the text."""

    def names(count: int) -> str:
        letters = ("".join(chr(97 + int(digit)) for digit in f"{n:05}") for n in range(count))
        return "\n".join(f'"Yes," said Ann K{word}.' for word in letters)

    tenth = book[: len(book) // 10]
    return {
        "long book": (book, book * 10),
        "one paragraph": (" ".join(tenth.split()), " ".join(book.split())),
        "only marks": ("“a ' \" « " * 2_000, "“a ' \" « " * 20_000),
        "many names": (names(1_000), names(10_000)),
    }


def _in_new_process(measure: Callable, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def measure_ours(texts: list[str]) -> dict[str, Any]:
    nlp = spacy.blank("en")
    nlp.max_length = sys.maxsize
    for stage in (*stages_before_attributor(), "quote_attributor"):
        nlp.add_pipe(stage)
    nlp(_WARM_UP)
    steps: list[tuple[str, Callable]] = [("tokenizer", nlp.make_doc), *nlp.pipeline]
    seconds: dict[str, float] = defaultdict(float)
    start_up = time.process_time()
    for text in texts:
        doc: Any = text
        for name, step in steps:
            before = time.process_time()
            doc = step(doc)
            seconds[name] += time.process_time() - before
    return _figures(texts, start_up) | {
        "stages": {name: round(each, 2) for name, each in seconds.items()}
    }


def measure_peer(texts: list[str], peer: str, with_textacy: bool) -> dict[str, Any]:
    nlp: Language = spacy.load(peer)
    find_quotes = (
        importlib.import_module("textacy.extract").direct_quotations if with_textacy else None
    )
    nlp(_WARM_UP)
    start_up = time.process_time()
    for text in texts:  # one at a time, which is faster for it than batches
        for start in range(0, len(text), _PEER_CHARACTERS):
            doc = nlp(text[start : start + _PEER_CHARACTERS])
            with contextlib.suppress(ValueError):  # textacy refuses an odd number of marks
                list(find_quotes(doc) if find_quotes else ())
    return _figures(texts, start_up)


def ratio_in_turns(texts: list[str], peer: str) -> float:
    """How many times faster we are when both take turns on each part, which cancels any drift in
    the machine's speed."""
    ours = spacy.blank("en")
    ours.add_pipe("quotes")
    seconds = {ours: 0.0, spacy.load(peer): 0.0}
    size = _TURN_CHARACTERS
    for nlp in seconds:
        nlp(_WARM_UP)
    for part in (text[n : n + size] for text in texts for n in range(0, len(text), size)):
        for nlp in seconds:
            before = time.process_time()
            nlp(part)
            seconds[nlp] += time.process_time() - before
    own, other = seconds.values()
    return round(other / own, 2)


def _figures(texts: list[str], start_up: float) -> dict[str, Any]:
    seconds = time.process_time() - start_up
    return {
        "words_per_second": round(sum(len(text.split()) for text in texts) / seconds),
        "seconds": round(seconds, 2),
        "start_up_seconds": round(start_up, 2),
        "peak_megabytes": _peak_megabytes(),
    }


def _peak_megabytes() -> int | None:
    """From Linux's own count, since `ru_maxrss` inherits the peak of the parent process."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) // 1024 for line in lines if line.startswith("VmHWM")), None)
