"""The experiments on fr-litbank: tuned on its other authors, and reported on two of Balzac's."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from pathlib import Path

from spacy.tokens import Doc

from ....corpora.fr_litbank import LONG, SHORT
from ....french.attributes import describe
from ....french.expressions import express
from ....french.parse import Parse
from ....french.semantics import Lexicon
from ....results.storage import read_chains
from ..tables import Table
from . import paper
from .experiments import Experiments
from .samples import Sample, chains_of, docs_with_chains
from .scoring import Counts, count_solver

_TITLES = {SHORT: paper.SHORT, LONG: paper.LONG}
_OPENING = 600  # mentions of a text that are tuned on: about as many as the paper's short text has


def run(corpus: Path, wolf: Path, *, limit: int | None = None) -> list[Table]:
    """CORPUS is what `convert-french` wrote. At most `limit` texts are tuned on."""
    lexicon = Lexicon(wolf)
    docs = docs_with_chains(corpus / "dev.spacy", None)
    dev = {_TITLES[doc.user_data["id"]]: [_sample(doc, lexicon)] for doc in docs}
    others = docs_with_chains(corpus / "train.spacy", limit)
    train = [_sample(doc, lexicon) for doc in others]
    experiments = Experiments({"Other authors' openings": [*map(_opening, train)]}, dev)

    def without_wolf(title: str) -> Counts:
        [sample] = dev[title]
        expressions = express(list(sample.expressions), [], Lexicon())
        return count_solver([replace(sample, expressions=expressions)], experiments.tuned)

    tables = [
        experiments.texts(
            "Our mentions have gold bounds, and all else comes from the parse. Most of those that "
            "are not parsed are verbs, which the corpus marks where a subject is left out."
        ),
        *experiments.selection(),
        experiments.rule_ranking(dev | {"Other authors": train}),
        *experiments.definiteness(),
        experiments.heuristics({"Tuned, without WOLF": without_wolf}),
        *experiments.tuning(),
    ]
    return [replace(t, id=f"french_{t.id}", title=f"French: {t.title}") for t in tables]


def _sample(doc: Doc, lexicon: Lexicon) -> Sample:
    chains = read_chains(doc)
    mentions = describe(Parse(doc, "the study"), (m.offsets for chain in chains for m in chain))
    unparsed = sum(not mention.parsed for mention in mentions)
    expressions = express(mentions, [], lexicon)
    return Sample(len(doc.text.split()), unparsed, expressions, chains_of(mentions, chains))


def _opening(sample: Sample) -> Sample:
    kept = dict(islice(sample.expressions.items(), _OPENING))
    gold = ([mention for mention in chain if mention in kept] for chain in sample.gold)
    return replace(sample, expressions=kept, gold=[chain for chain in gold if chain])
