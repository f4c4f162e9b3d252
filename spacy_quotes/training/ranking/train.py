"""Trains the rankers, on full chains where a corpus has them and on partial ones elsewhere."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...coref.ranking.features import Features
from ...coref.ranking.linking import Chances, Links, Network
from ...coref.ranking.problem import Problem
from ...coref.ranking.resolver import ANTECEDENT_MODEL, STRAY_MODEL, adopt, gather
from ...coref.ranking.strays import Strays
from ...corpora.gold import has_chains
from ..fitting import IMPOSSIBLE, export, fit, joined, marginal_loss, tensors
from ..texts import Text, labelled_texts
from .labels import UNKNOWN, Labels, label
from .lessons import Lesson, antecedent_lesson, stray_lesson
from .network import Ranker

logger = logging.getLogger(__name__)

_PARTS, _PART = 16, 16  # a batch has so many rows from each of so many texts

Batch = list[tuple[Lesson, np.ndarray]]


class Case(NamedTuple):
    text: Text
    features: Features
    labels: Labels


def train_ranking(
    corpus: Path, output: Path, epochs: int = 8, tune: bool = False, limit: int = 0, seed: int = 0
) -> None:
    """Train on the DocBins in CORPUS. With --tune, leave out a slice and report on it."""
    torch.set_num_threads(1)
    cases = list(make_cases(labelled_texts(corpus, output, limit)))
    ranker, adopter = fit_rankers([c for c in cases if not (tune and c.text.held_out)], epochs, seed)
    for network, name in ((ranker, ANTECEDENT_MODEL), (adopter, STRAY_MODEL)):
        export(network, network.example, dict.fromkeys(network.example, [0]), output / name)
    if tune:
        logger.info(_report([case for case in cases if case.text.held_out], ranker, adopter))


def make_cases(texts: Iterable[Text]) -> Iterable[Case]:
    for text in texts:
        if (problem := Problem(text.mentions())).anaphors:
            yield Case(text, Features(problem), label(text, problem))


def fit_rankers(cases: list[Case], epochs: int, seed: int) -> tuple[Ranker, Ranker]:
    """A first round guesses the mentions that have no label, so the second can link to them."""
    torch.manual_seed(seed)
    lessons = list(filter(None, (antecedent_lesson(*case) for case in cases)))
    ranker = Ranker(_example(lessons))
    _train(ranker, lessons, max(epochs // 4, 1), seed)
    for case in cases:
        if (case.labels.entities == UNKNOWN).any():
            case.labels.guess(_chains(_link(case, ranker), {}))
    lessons = list(filter(None, (antecedent_lesson(*case) for case in cases)))
    _train(ranker, lessons, epochs, seed + 1)

    made = (stray_lesson(case.text, Strays(_link(case, ranker)), case.labels) for case in cases)
    lessons = list(filter(None, made))
    adopter = Ranker(_example(lessons), small=True)
    _train(adopter, lessons, max(epochs // 2, 1), seed)
    return ranker, adopter


def _example(lessons: list[Lesson]) -> dict[str, np.ndarray]:
    lesson = max(lessons, key=lambda each: len(each.right))
    return lesson.part(np.arange(min(len(lesson.right), _PART)))


def _link(case: Case, ranker: Ranker) -> Links:
    return Links(case.features, _as_function(ranker))


def _as_function(network: Ranker) -> Network:
    return torch.no_grad()(lambda inputs: network(*tensors(inputs).values()).numpy())


def _train(network: Ranker, lessons: list[Lesson], epochs: int, seed: int) -> None:
    rng = np.random.default_rng(seed)

    def batches() -> list[Batch]:
        samples = ((lesson, lesson.sample(rng)) for lesson in lessons)
        parts = [(each, r[n : n + _PART]) for each, r in samples for n in range(0, len(r), _PART)]
        parts = [parts[n] for n in rng.permutation(len(parts))]
        return [parts[n : n + _PARTS] for n in range(0, len(parts), _PARTS)]

    def loss(batch: Batch) -> Tensor:
        parts = [lesson.part(rows) for lesson, rows in batch]
        scores = network.scores(**tensors(joined(parts, "vectors", ("anaphors", "antecedents"))))
        right = torch.from_numpy(np.concatenate([each.right[rows] for each, rows in batch]))
        unjudged = torch.from_numpy(np.concatenate([each.unjudged[rows] for each, rows in batch]))
        return marginal_loss(scores.masked_fill(unjudged, IMPOSSIBLE), right) / (_PARTS * _PART)

    fit(network, [batches() for _ in range(epochs)], loss, 3e-3, lambda: "done")


def _chains(links: Links, adopted: dict[int, Chances]) -> list[list[int]]:
    return [[mention.index for mention in chain] for chain in gather(links, adopted)]


def _report(cases: list[Case], ranker: Ranker, adopter: Ranker) -> str:
    """How many of named people's "he" and "she" are in a chain with their name."""
    right, total = Counter[str](), Counter[str]()
    for case in cases:
        mentions, entities = case.features.problem.mentions.all, case.labels.entities
        named = {entities[m.index] for m in mentions if m.name} - {UNKNOWN}
        sort = "fiction" if case.text.is_fiction else "news"
        sort += " chains" if has_chains(case.text.gold) else " speakers"
        links = _link(case, ranker)
        for chain in _chains(links, adopt(Strays(links), _as_function(adopter))):
            owner = case.labels.owner(chain) if any(mentions[n].name for n in chain) else UNKNOWN
            for n in chain:
                if mentions[n].pronoun in ("he", "she") and entities[n] in named:
                    total[sort] += 1
                    right[sort] += entities[n] == owner
    return ", ".join(f"{sort} {right[sort] / count:.1%}" for sort, count in total.items())
