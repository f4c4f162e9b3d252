"""Passages of PDNC's training novels and PolNeAR's training articles, with model-labelled chains.

The labels say who is meant by each name, description, "he" and "she" that a tagger took for one
person or, in news, one organization; or that it is neither. Plurals, "I" and "you" have no label.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..results.labels import Label
from ..results.storage import write_chains
from .gold import ASSETS, THIRD_PERSON_CHAINS, gold_doc

PASSAGES = "passages.spacy"
_CORPORA = {
    "pdnc": ("fiction", "data/{}/novel_text.txt"),
    "polnear": ("news", "data/train/text/{}.txt"),
}
_FORMS = {"n": "name", "d": "description", "p": "pronoun"}


def read(root: Path, assets: Path = ASSETS) -> Iterator[Doc]:
    for corpus, (genre, file) in _CORPORA.items():
        for record in srsly.read_jsonl(assets / "chains" / f"{corpus}.jsonl"):
            path = root / corpus / file.format(record["id"])
            # Each corpus counts line ends as its own reader does.
            text = path.read_text("utf8") if corpus == "pdnc" else path.read_bytes().decode("utf8")
            yield _passage(text[record["start"] : record["end"]], genre, record)


def _passage(text: str, genre: str, record: dict) -> Doc:
    name = f"{record['id']} {record['start']}"
    doc = gold_doc(text, id=name, genre=genre, complete=[THIRD_PERSON_CHAINS])
    chains = [[_label("person", *mention) for mention in chain] for chain in record["chains"]]
    write_chains(doc, chains + [[_label("other", *mention)] for mention in record["neither"]])
    return doc


def _label(kind: str, start: int, end: int, form: str) -> Label:
    return Label(start, end, f"{kind} {_FORMS[form]}")
