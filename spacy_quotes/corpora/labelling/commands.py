"""The commands that show texts to a labeller, and check what comes back."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import srsly

from ...layout import Layout
from ...stage import check_choice
from ..raw_texts import CORPORA, read_texts
from .sheet import Record, read_sheet

_LONGEST = {"standardebooks": 10_000}  # characters of a text that are labelled
_LONGEST_ARTICLE = 7_000
_LONG_STRETCH = 60  # characters in marks; so many are seldom a title or a scare quote


def show_texts(root: Path, corpus: str) -> None:
    """Print the part of each text of CORPUS that is to be labelled, with numbered paragraphs."""
    for name, text in _openings(root, corpus).items():
        print(f"=== {name}")
        for number, (start, end) in enumerate(Layout(text).paragraphs, 1):
            print(f"[{number}]", *text[start:end].split())


def check_labels(
    sheets: list[Path], root: Path = Path(), corpus: str = "", output: Path | None = None
) -> None:
    """Check SHEETS of labels for a corpus, or of written texts. Sound ones go to `--output`."""
    texts = _openings(root, corpus) if corpus else {}
    faults: list[str] = []
    records = [r for path in sheets for r in read_sheet(path.read_text("utf8"), texts, faults)]
    for record in records:
        text = record.get("text") or texts[record["id"]]
        record["end"] = len(text)
        for doubt in _doubts(record, text):
            print(f"look again: {record['id']}: {doubt}")
    print(f"{len(records)} texts, {sum(len(record['quotes']) for record in records)} quotes")
    if faults:
        sys.exit("\n".join(faults))
    if output:
        srsly.write_jsonl(output, sorted(records, key=lambda record: record["id"]))


def _openings(root: Path, corpus: str) -> dict[str, str]:
    """Whole paragraphs, from the start of each text."""
    check_choice("corpus", corpus, CORPORA)
    longest, openings = _LONGEST.get(corpus, _LONGEST_ARTICLE), {}
    for name, text in read_texts(root, corpus).items():
        end = text.rfind("\n", 0, longest) if len(text) > longest else len(text)
        openings[name] = text[: end if end > 0 else longest].rstrip()
    return openings


def _doubts(record: Record, text: str) -> Iterator[str]:
    layout = Layout(text)
    spans = [span for quote in record["quotes"] for span in quote["spans"]]
    for stretch in layout.stretches:
        own = stretch.start, stretch.end
        covered = sum(max(min(b, stretch.end) - max(a, stretch.start), 0) for a, b in spans)
        if stretch.end - stretch.start > max(_LONG_STRETCH, 2 * covered):
            paragraph = layout.paragraph_at(stretch.start) + 1
            yield f"[{paragraph}] words in marks are in no quote: {text[slice(*own)][:40]}"
