"""Converts the corpora to DocBins."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from . import casts, fresh, gap, gum, labelled, litbank, passages, pdnc, polnear, raw_texts
from .gold import ASSETS, write_docs

READERS = {"polnear": polnear.read, "pdnc": pdnc.read, "litbank": litbank.read, "gum": gum.read}


def convert_corpora(root: Path, output: Path, assets: Path = ASSETS, tokens: int = 0) -> None:
    """Write each corpus to OUTPUT/SPLIT/CORPUS.spacy; with `--tokens`, a sample of that size."""
    for corpus in (*READERS, *raw_texts.CORPORA, "gap"):
        if not (root / corpus).is_dir():
            raise FileNotFoundError(f"{root / corpus} is missing. Run `spacy project run fetch`.")
    parts = {
        **{
            f"{split}/{corpus}.spacy": read(root, split, assets)
            for corpus, read in READERS.items()
            for split in ("train", "dev")
        },
        **{f"train/{c}.spacy": labelled.read(root, c, assets) for c in raw_texts.CORPORA},
        f"train/{passages.PASSAGES}": passages.read(root, False, assets),
        f"train/{passages.SCENES}": passages.read(root, True, assets),
        f"train/{casts.CASTS}": casts.read(root, assets),
        "train/gap.spacy": gap.read(root),
        "train/written.spacy": labelled.read_written(assets),
        "dev/fresh-news.spacy": fresh.read_news(root, assets),
        "dev/fresh-fiction.spacy": fresh.read_fiction(root),
    }
    for name, docs in parts.items():
        write_docs(_shortest(docs, tokens) if tokens else docs, output / name)


def _shortest(docs: Iterator[Doc], tokens: int) -> Iterator[Doc]:
    for doc in sorted(docs, key=len):
        if tokens > 0:
            yield doc
        tokens -= len(doc)
