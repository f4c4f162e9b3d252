"""What every corpus reader builds: a Doc that holds gold labels where predictions would be."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin

ASSETS = Path("assets")

# A Doc's user_data["complete"] lists the kinds of label that it has in full.
ATTRIBUTIONS = "attributions"  # every quote, with its cue and source
SPEECH = "speech"  # and those are only reported words, with the name and role of each person
DIRECT_QUOTES = "direct quotes"
CHAINS = "chains"  # every mention of a person, in its chain
THIRD_PERSON_CHAINS = "third-person chains"  # the same, but for plurals, "I" and "you"

# The `evidence` of a gold quote on which careful readers could differ.
OPTIONAL = "optional"


@cache
def _english() -> Language:
    nlp = spacy.blank("en")
    nlp.max_length = sys.maxsize
    return nlp


def gold_doc(text: str, *, id: str, genre: str, complete: list[str]) -> Doc:
    doc = _english().make_doc(text)
    doc.user_data.update(id=id, genre=genre, complete=complete)
    return doc


def has_all(doc: Doc, labels: str) -> bool:
    return labels in doc.user_data.get("complete", [ATTRIBUTIONS])


def has_chains(doc: Doc) -> bool:
    return has_all(doc, CHAINS) or has_all(doc, THIRD_PERSON_CHAINS)


def split_names(corpus: str, split: str, assets: Path = ASSETS) -> list[str]:
    splits: dict[str, Any] = srsly.read_json(assets / "splits.json")[corpus]
    barred = splits.get("never_train", []) if split == "train" else []
    return [name for name in splits[split] if name not in barred]


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(docs=docs, store_user_data=True).to_disk(path)


def read_docs(*paths: Path) -> Iterator[Doc]:
    """The Docs of DocBins, and of the DocBins in folders."""
    for path in paths:
        if not path.exists():
            raise FileNotFoundError(f"{path} does not exist. Run `spacy project run convert`.")
        for file in sorted(path.glob("*.spacy")) if path.is_dir() else [path]:
            yield from DocBin().from_disk(file).get_docs(_english().vocab)
