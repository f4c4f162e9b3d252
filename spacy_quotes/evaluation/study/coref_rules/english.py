"""The experiments on GUM and LitBank, where the sieve is ranked too."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

import spacy
from spacy.tokens import Doc

from ....detection.detector import detect
from ....mentions.detector import given_mentions
from ....mentions.mention import Mentions
from ....papers.resolvers.expressions import express
from ....papers.resolvers.sieve.resolver import SieveCoref
from ....results.storage import read_chains
from ....tagging.tagger import read
from ..tables import Cell, Table, bootstrap
from .experiments import CORE_F, RELEVANCE, Experiments
from .relevance import rank_rules
from .samples import Sample, chains_of, docs_with_chains
from .scoring import Counts, count

_FILES = {"GUM": "gum.spacy", "LitBank": "litbank.spacy"}


@dataclass
class EnglishSample(Sample):
    mentions: Mentions


def run(corpus: Path, *, limit: int | None = None) -> list[Table]:
    """Tune on CORPUS/train and report on CORPUS/dev, with at most `limit` documents of each."""
    dev, train = (
        {
            name: [_sample(doc) for doc in docs_with_chains(corpus / split / file, limit)]
            for name, file in _FILES.items()
        }
        for split in ("dev", "train")
    )
    sieve = cast(SieveCoref, spacy.blank("en").create_pipe("sieve_coref"))
    experiments = Experiments(train, dev)
    return [
        experiments.texts(
            "Our mentions have gold bounds, kinds and forms. Their heads, gender and number are "
            "predicted."
        ),
        *experiments.selection(),
        experiments.rule_ranking(dev),
        _sieve_ranking(dev, sieve),
        *experiments.definiteness(),
        experiments.heuristics(
            {"Sieve": lambda name: _count_sieve(sieve, dev[name], sieve.sieves)}
        ),
        *experiments.tuning(),
    ]


def _sample(doc: Doc) -> EnglishSample:
    reading, chains = read(doc.text), read_chains(doc)
    mentions = given_mentions(reading, detect(reading), [], (m for c in chains for m in c))
    gold = chains_of(mentions.all, chains)
    return EnglishSample(len(doc.text.split()), None, express(mentions), gold, mentions)


def _sieve_ranking(dev: dict[str, list[EnglishSample]], sieve: SieveCoref) -> Table:
    rows: list[list[Cell]] = []
    for name, samples in dev.items():
        links = [_right_links(sieve, sample) for sample in samples]
        ranked = rank_rules(sieve.sieves, partial(_count_sieve, sieve, samples), CORE_F)
        for each, relevance in ranked.items():
            counts = [document[each] for document in links]
            made = sum(total for _, total in counts)
            rows.append([name, each, made, bootstrap(counts) if made else None, *relevance])
    return Table(
        "sieve_ranking",
        "The sieves, ranked by the same tool",
        "In the order in which they run, with the links that each adds and their precision. "
        "Scores are core-MR F. LitBank keeps appositives out of its chains.",
        ["Corpus", "Sieve", "Links", "Precision", *RELEVANCE],
        rows,
    )


def _right_links(sieve: SieveCoref, sample: EnglishSample) -> dict[str, tuple[int, int]]:
    owner = {mention: n for n, chain in enumerate(sample.gold) for mention in chain}
    _, links = sieve.sift(sample.mentions, sample.expressions, sieve.sieves)
    return {
        name: (sum(owner[one] == owner[other] for one, other in own), len(own))
        for name, own in links.items()
    }


def _count_sieve(sieve: SieveCoref, samples: list[EnglishSample], sieves: Sequence[str]) -> Counts:
    return count(samples, (sieve.sift(s.mentions, s.expressions, sieves)[0] for s in samples))
