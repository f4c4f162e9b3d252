"""Documents with their gold mentions, read once for all the experiments."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ....coref.resolver import Chain
from ....corpora.gold import read_docs
from ....detection.detector import detect
from ....mentions.detector import given_mentions
from ....mentions.mention import Mention, Mentions
from ....papers.resolvers.expressions import Expression, express
from ....results.storage import read_chains
from ....tagging.tagger import read

_FILES = {"GUM": "gum.spacy", "LitBank": "litbank.spacy"}


class Sample(NamedTuple):
    mentions: Mentions
    expressions: dict[Mention, Expression]
    gold: list[Chain]


Corpora = dict[str, list[Sample]]


def read_corpora(folder: Path, limit: int | None) -> Corpora:
    corpora = {
        name: [make_sample(doc) for doc in islice(read_docs(folder / file), limit)]
        for name, file in _FILES.items()
    }
    for name, samples in corpora.items():
        if not any(sample.gold for sample in samples):
            raise ValueError(f"{folder / _FILES[name]} has no document with chains.")
    return corpora


def make_sample(doc: Doc) -> Sample:
    """Bounds, kinds and forms are gold. Heads, attributes and quotes are predicted."""
    reading, chains = read(doc.text), read_chains(doc)
    mentions = given_mentions(reading, detect(reading), [], (m for c in chains for m in c))
    at = {(mention.start, mention.end): mention for mention in mentions.all}
    # A span that a corpus lists in two chains stays in the first.
    gold = [[at.pop(m.offsets) for m in chain if m.offsets in at] for chain in chains]
    return Sample(mentions, express(mentions), [chain for chain in gold if chain])
