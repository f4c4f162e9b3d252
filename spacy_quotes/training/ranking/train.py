"""Trains the rankers, on full chains where a corpus has them and on partial ones elsewhere."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ...coref.ranking.linking import Chances, Links, Network
from ...coref.ranking.problem import Problem
from ...coref.ranking.resolver import ANTECEDENT_MODEL, STRAY_MODEL, adopt, gather
from ...corpora.gold import CHAINS, has_all
from ..fitting import IMPOSSIBLE, export, fit, joined, marginal_loss, tensors
from ..texts import labelled_texts
from .labels import UNKNOWN, label
from .lessons import AntecedentLesson, Lesson, StrayLesson
from .network import Ranker

_PARTS, _PART = 6, 24  # a batch has so many rows from each of so many texts

Batch = list[tuple[Lesson, np.ndarray]]


def train_ranking(
    corpus: Path, output: Path, epochs: int = 8, tune: bool = False, limit: int = 0, seed: int = 0
) -> None:
    """Train on the DocBins in CORPUS. With --tune, leave out a slice and report on it.

    A first round guesses the mentions that are not labelled, so that the second can link to them.
    """
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    lessons = []
    for text in labelled_texts(corpus, output, limit):
        labels = label(text, problem := Problem(text.mentions()))
        if problem.anaphors:
            lessons.append(AntecedentLesson(text, problem, labels, labels.entities.copy()))
    training = [lesson for lesson in lessons if not (tune and lesson.text.held_out)]
    held_out = [lesson for lesson in lessons if tune and lesson.text.held_out]

    example = lessons[0].inputs(np.arange(len(lessons[0].problem.anaphors)))
    ranker = Ranker(example)

    def link(lesson: AntecedentLesson) -> Links:
        return Links(lesson.problem, _as_function(ranker))

    _train(ranker, training, max(epochs // 3, 1), seed, lambda: "done")
    for lesson in training:
        if (lesson.guessed == UNKNOWN).any():
            lesson.guess(_chains(link(lesson), {}))
    _train(ranker, training, epochs, seed + 1, lambda: "done")
    export(ranker, example, dict.fromkeys(example, [0]), output / ANTECEDENT_MODEL)

    stray_lessons = [StrayLesson(lesson, link(lesson)) for lesson in training]
    checks = [StrayLesson(lesson, link(lesson)) for lesson in held_out]
    example = next(
        each.inputs(rows)
        for each in stray_lessons
        if len(rows := each.sample(np.random.default_rng(0)))
    )
    adopter = Ranker(example, small=True)

    def report() -> str:
        chains = [_chains(each.links, adopt(each.strays, _as_function(adopter))) for each in checks]
        return _report(held_out, chains) or "done"

    _train(adopter, stray_lessons, max(epochs // 2, 1), seed, report)
    export(adopter, example, dict.fromkeys(example, [0]), output / STRAY_MODEL)


def _as_function(network: Ranker) -> Network:
    return lambda inputs: network(*tensors(inputs).values()).detach().numpy()


def _train(
    network: Ranker, lessons: Sequence[Lesson], epochs: int, seed: int, report: Callable[[], str]
) -> None:
    rng = np.random.default_rng(seed)

    def batches() -> list[Batch]:
        samples = ((each, each.sample(rng)) for each in lessons)
        parts = [
            (each, rows[n : n + _PART])
            for each, rows in samples
            for n in range(0, len(rows), _PART)
        ]
        random.Random(int(rng.integers(2**32))).shuffle(parts)
        return [parts[n : n + _PARTS] for n in range(0, len(parts), _PARTS)]

    def loss(batch: Batch) -> Tensor:
        parts = [lesson.inputs(rows) for lesson, rows in batch]
        inputs = joined(parts, "vectors", ("anaphors", "antecedents"))
        right, unjudged = map(
            np.concatenate, zip(*(each.answers(rows) for each, rows in batch), strict=True)
        )
        scores = network.scores(**tensors(inputs)).masked_fill(
            torch.from_numpy(unjudged), IMPOSSIBLE
        )
        return marginal_loss(scores, torch.from_numpy(right)) / (_PARTS * _PART)

    fit(network, [batches() for _ in range(epochs)], loss, 3e-3, report)


def _chains(links: Links, adopted: dict[int, Chances]) -> list[list[int]]:
    return [[mention.index for mention in chain] for chain in gather(links, adopted)]


def _report(lessons: list[AntecedentLesson], chains: list[list[list[int]]]) -> str:
    """How many of named people's "he" and "she" are in a chain with their name."""
    right, total = Counter[str](), Counter[str]()
    for lesson, own in zip(lessons, chains, strict=True):
        mentions, entities = lesson.problem.mentions.all, lesson.labels.entities
        named = {entities[m.index] for m in mentions if m.name} - {UNKNOWN}
        sort = (
            "chains"
            if has_all(lesson.text.gold, CHAINS)
            else "novels"
            if lesson.text.is_fiction
            else "news"
        )
        for chain in own:
            owner = lesson.owner(chain) if any(mentions[n].name for n in chain) else UNKNOWN
            for n in chain:
                if mentions[n].pronoun in ("he", "she") and entities[n] in named:
                    total[sort] += 1
                    right[sort] += entities[n] == owner
    return ", ".join(f"{sort} {right[sort] / count:.1%}" for sort, count in total.items())
