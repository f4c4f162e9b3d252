"""Converts the corpora to DocBins."""

from __future__ import annotations

from pathlib import Path

from . import gum, litbank, passages, pdnc, polnear
from .gold import ASSETS, write_docs

READERS = {"polnear": polnear.read, "pdnc": pdnc.read, "litbank": litbank.read, "gum": gum.read}


def convert_corpora(root: Path, output: Path, assets: Path = ASSETS) -> None:
    """Write the train and dev splits of each corpus to OUTPUT/SPLIT/CORPUS.spacy."""
    for corpus, read in READERS.items():
        if not (root / corpus).is_dir():
            raise FileNotFoundError(f"{root / corpus} is missing. Run `spacy project run fetch`.")
        for split in ("train", "dev"):
            write_docs(read(root, split, assets), output / split / f"{corpus}.spacy")
    write_docs(passages.read(root, assets), output / "train" / passages.PASSAGES)
