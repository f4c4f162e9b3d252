"""Converts the corpora, or a user's corrected records, to DocBins."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc

from ..results.cast import parse_cast
from ..results.record import set_record
from ..stage import check_choice
from . import gum, litbank, passages, pdnc, polnear
from .gold import ASSETS, ATTRIBUTIONS, gold_doc, write_docs

log = logging.getLogger(__name__)

READERS = {"polnear": polnear.read, "pdnc": pdnc.read, "litbank": litbank.read, "gum": gum.read}


def convert_corpora(root: Path, output: Path, assets: Path = ASSETS) -> None:
    """Write the train and dev splits of each corpus to OUTPUT/SPLIT/CORPUS.spacy."""
    for corpus, read in READERS.items():
        if not (root / corpus).is_dir():
            raise FileNotFoundError(f"{root / corpus} is missing. Run `spacy project run fetch`.")
        for split in ("train", "dev"):
            write_docs(read(root, split, assets), output / split / f"{corpus}.spacy")
    write_docs(passages.read(root, assets), output / "train" / passages.PASSAGES)


def convert_records(records: Path, output: Path, genre: str = "news") -> None:
    """Write corrected output records, each with its `text`, to a DocBin for training."""
    check_choice("genre", genre, ("news", "fiction"))
    write_docs(_record_docs(records, genre), output)


def _record_docs(path: Path, genre: str) -> Iterator[Doc]:
    for number, record in enumerate(srsly.read_jsonl(path), 1):
        place = f"{path}, record {number}"
        try:
            name = str(record.get("id", number))
            doc = gold_doc(record["text"], id=name, genre=genre, complete=[ATTRIBUTIONS])
            doc._.characters = record.get("characters")
            parse_cast(doc._.characters)
            set_record(doc, record)
        except KeyError as error:
            raise ValueError(f"{place}: {error} is missing") from None
        except (AttributeError, TypeError, ValueError) as error:
            raise ValueError(f"{place}: {error}") from None
        _warn_of_ignored_names(record, place)
        yield doc


def _warn_of_ignored_names(record: dict[str, Any], place: str) -> None:
    """Changing only the name in a quote looks like a correction, and is none."""
    names = {speaker["id"]: speaker["name"] for speaker in record.get("speakers", [])}
    for speaker in filter(None, (quote.get("speaker") for quote in record["quotes"])):
        listed = names[speaker["id"]]
        if speaker.get("name", listed) != listed:
            log.warning(
                f"{place}: a quote names {speaker['name']!r}, but its speaker's id decides, "
                f"and {speaker['id']} is {listed!r}"
            )
