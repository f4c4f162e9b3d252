"""Converts the corpora, or a user's corrected records, to DocBins."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..results.record import set_record
from . import gum, litbank, pdnc, polnear
from .gold import ASSETS, ATTRIBUTIONS, gold_doc, write_docs

READERS = {"polnear": polnear.read, "pdnc": pdnc.read, "litbank": litbank.read, "gum": gum.read}


def convert_corpora(root: Path, output: Path, assets: Path = ASSETS) -> None:
    """Write the train and dev splits of each corpus to OUTPUT/SPLIT/CORPUS.spacy."""
    for corpus, read in READERS.items():
        if not (root / corpus).is_dir():
            raise FileNotFoundError(f"{root / corpus} is missing. Run `spacy project run fetch`.")
        for split in ("train", "dev"):
            write_docs(read(root, split, assets), output / split / f"{corpus}.spacy")


def convert_records(records: Path, output: Path, genre: str = "news") -> None:
    """Write corrected output records, each with its `text`, to a DocBin for training."""
    write_docs(_record_docs(records, genre), output)


def _record_docs(path: Path, genre: str) -> Iterator[Doc]:
    for number, record in enumerate(srsly.read_jsonl(path), 1):
        try:
            name = str(record.get("id", number))
            doc = gold_doc(record["text"], id=name, genre=genre, complete=[ATTRIBUTIONS])
            doc._.characters = record.get("characters")
            set_record(doc, record)
        except KeyError as error:
            raise ValueError(f"{path}, record {number}: {error} is missing") from None
        except ValueError as error:
            raise ValueError(f"{path}, record {number}: {error}") from None
        yield doc
