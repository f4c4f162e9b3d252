"""Trains the resolver's three networks, each on what the ones before it really predict."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...coref.ranking.adoption import adopt
from ...coref.ranking.chances import Network
from ...coref.ranking.features import Features
from ...coref.ranking.grid import Grid
from ...coref.ranking.linking import Links
from ...coref.ranking.problem import Problem
from ...coref.ranking.resolver import ANTECEDENTS, STRAYS, TRACKING, gather, rank
from ...coref.ranking.stray_features import StrayFeatures
from ...coref.ranking.strays import Strays
from ...corpora.gold import CHAINS, has_all, has_chains
from ..fitting import IMPOSSIBLE, Inputs, export, fit, joined, marginal_loss, tensors
from ..texts import Text, labelled_texts
from .labels import UNKNOWN, Labels, label
from .lessons import Lesson, antecedent_lesson, stray_lesson
from .ranker import Ranker
from .runs import Run, batch, labelled_runs
from .tracker import Tracker

logger = logging.getLogger(__name__)

_PARTS, _PART = 16, 16  # a ranker's batch has so many rows from each of so many texts
_RUNS = 8  # in the tracker's batch
_NOVEL_STEP = 4  # whole novels have few labels, so only some of their runs are read
_EARLY_ROUNDS = 0.2  # the weight of the tracker's losses before its last round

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
    torch.manual_seed(seed)
    cases = list(make_cases(labelled_texts(corpus, output, limit)))
    training = [case for case in cases if not (tune and case.text.held_out)]
    ranker = fit_ranker(training, epochs, seed)
    strays = [StrayFeatures(Strays(Links(c.features, _as_function(ranker)))) for c in training]
    adopter = fit_adopter(training, strays, max(epochs // 2, 1), seed)
    grids = (Grid(each.strays.links, adopt(each, _as_function(adopter))) for each in strays)
    tracker = fit_tracker(make_runs(training, grids), max(epochs * 3 // 4, 1), seed)

    for network, name in ((ranker, ANTECEDENTS), (adopter, STRAYS)):
        export(network, network.example, dict.fromkeys(network.example, [0]), output / name)
    free_axes = dict.fromkeys(tracker.example, [1]) | {"flows": [2, 3]}
    export(tracker, tracker.example, free_axes, output / TRACKING)
    if tune:
        logger.info(_report(case for case in cases if case.text.held_out))


def make_cases(texts: Iterable[Text]) -> Iterator[Case]:
    for text in texts:
        if (problem := Problem(text.mentions())).anaphors:
            yield Case(text, Features(problem), label(text, problem))


def fit_ranker(cases: list[Case], epochs: int, seed: int) -> Ranker:
    """A first round guesses the mentions that have no label, so the second can link to them."""
    lessons = list(filter(None, (antecedent_lesson(*case) for case in cases)))
    ranker = Ranker(_example(lessons))
    _train(ranker, lessons, max(epochs // 4, 1), seed)
    for text, features, labels in cases:
        if not has_all(text.gold, CHAINS):
            chains = gather(
                features.problem.mentions, Links(features, _as_function(ranker)).chances
            )
            labels.guess([[mention.index for mention in chain] for chain in chains])
    lessons = list(filter(None, (antecedent_lesson(*case) for case in cases)))
    _train(ranker, lessons, epochs, seed + 1)
    return ranker


def fit_adopter(cases: list[Case], strays: list[StrayFeatures], epochs: int, seed: int) -> Ranker:
    made = (stray_lesson(c.text, own, c.labels) for c, own in zip(cases, strays, strict=True))
    lessons = list(filter(None, made))
    adopter = Ranker(_example(lessons), small=True)
    _train(adopter, lessons, epochs, seed)
    return adopter


def make_runs(cases: list[Case], grids: Iterable[Grid]) -> list[Run]:
    runs: list[Run] = []
    for (text, _, labels), grid in zip(cases, grids, strict=True):
        is_novel = text.is_fiction and not has_chains(text.gold)
        runs += labelled_runs(grid, labels, _NOVEL_STEP if is_novel else 1)
    return runs


def fit_tracker(runs: list[Run], epochs: int, seed: int) -> Tracker:
    rng, tracker = np.random.default_rng(seed), Tracker(batch(runs[:1]).inputs)

    def batches() -> list[list[Run]]:
        by_length = sorted(
            (runs[n] for n in rng.permutation(len(runs))), key=lambda r: len(r.right)
        )
        return [by_length[n : n + _RUNS] for n in rng.permutation(np.arange(0, len(runs), _RUNS))]

    def loss(own: list[Run]) -> Tensor:
        inputs, right = batch(own)
        *early, last = (
            marginal_loss(scores, torch.from_numpy(right))
            for scores in tracker.scores(**tensors(inputs))
        )
        return (last + _EARLY_ROUNDS * sum(early)) / (_RUNS * 60)

    fit(tracker, [batches() for _ in range(epochs)], loss, 4e-3, lambda: "done")
    return tracker


def _example(lessons: list[Lesson]) -> Inputs:
    lesson = max(lessons, key=lambda each: len(each.right))
    return lesson.part(np.arange(min(len(lesson.right), _PART)))


def _as_function(network: Ranker) -> Network:
    return torch.no_grad()(
        lambda inputs: network(*map(tensors(inputs).get, network.example)).numpy()
    )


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


def _report(cases: Iterable[Case]) -> str:
    """How many of named people's "he" and "she" are in a chain with their name."""
    right, total = Counter[str](), Counter[str]()
    for text, features, labels in cases:
        mentions, entities = features.problem.mentions, labels.entities
        named = {entities[mention.index] for mention in mentions.all if mention.name} - {UNKNOWN}
        sort = "fiction" if text.is_fiction else "news"
        sort += " chains" if has_chains(text.gold) else " speakers"
        for chain in rank(mentions):
            owner = labels.owner([mention.index for mention in chain if mention.name])
            for mention in chain:
                if mention.pronoun in ("he", "she") and entities[mention.index] in named:
                    total[sort] += 1
                    right[sort] += entities[mention.index] == owner
    return ", ".join(f"{sort} {right[sort] / count:.1%}" for sort, count in total.items())
