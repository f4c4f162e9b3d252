"""GAP: passages of Wikipedia, each with one pronoun and two names that it may stand for."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..results.labels import Label
from ..results.storage import write_chains
from .gold import gold_doc


def read(root: Path) -> Iterator[Doc]:
    """Its development and validation files, which are its training data. Chains are partial."""
    for split in ("development", "validation"):
        with (root / "gap" / f"gap-{split}.tsv").open(encoding="utf8", newline="") as file:
            yield from map(_passage, csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _passage(row: dict[str, str]) -> Doc:
    def mention(column: str, form: str) -> Label:
        start = int(row[f"{column}-offset"])
        return Label(start, start + len(row[column]), f"person {form}")

    chains = [[mention("Pronoun", "pronoun")]]
    for column in "AB":
        if row[f"{column}-coref"] == "TRUE":
            chains[0].append(mention(column, "name"))
        else:
            chains.append([mention(column, "name")])
    doc = gold_doc(row["Text"], id=row["ID"], genre="news", complete=[])
    write_chains(doc, chains)
    return doc
