"""Documents with their gold mentions, read once for all the experiments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ....corpora.gold import read_docs
from ....papers.resolvers.referring import Expression
from ....results.labels import Label
from ....results.storage import chain_keys
from ....stage import check_range

Chain = list[Any]  # of the mentions of either language


@dataclass
class Sample:
    words: int
    unparsed: int | None  # mentions, where a parser is used
    expressions: dict[Any, Expression]
    gold: list[Chain]


Corpora = Mapping[str, Sequence[Sample]]


def docs_with_chains(path: Path, limit: int | None) -> list[Doc]:
    if limit is not None:
        check_range("limit", limit, 1)
    docs = list(islice(read_docs(path), limit))
    if not any(map(chain_keys, docs)):
        raise ValueError(f"{path} has no document with chains.")
    return docs


def chains_of(mentions: Iterable[Any], labels: list[list[Label]]) -> list[Chain]:
    """A span that a corpus lists in two chains stays in the first."""
    at = {(mention.start, mention.end): mention for mention in mentions}
    chains = ([at.pop(m.offsets) for m in chain if m.offsets in at] for chain in labels)
    return [chain for chain in chains if chain]
