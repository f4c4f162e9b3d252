"""Trains the dialogue network on what the earlier stages really predict, errors included."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...attribution.dialogue.method import MARGIN, MODEL, RUN
from ...attribution.dialogue.script import Script
from ...candidates.entities import make_entities
from ...candidates.finder import Candidates
from ...coref.ranking.resolver import rank
from ..fitting import export, fit, joined, marginal_loss, tensors
from ..texts import Text, labelled_texts
from .excerpts import excerpts
from .labels import Target, label
from .network import Conversation

_BATCH = 192  # quotes
_MOST_RUNS = 24  # in a batch
# A batch holds runs of one length. Short ones teach it to work on short texts.
_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 24, 32, 48)
_SHORT_RUNS = 0.15  # the share of runs whose length is drawn by chance
_NEWS_REPEATS = 2
_FREE_AXES = {"belongs": [0, 2], "agrees": [0, 2], "pairs": [0, 1]}


@dataclass
class _Lesson:
    text: Text
    script: Script
    targets: list[Target | None]

    @property
    def sort(self) -> str:
        cast = " with a cast" if self.script.candidates.mentions.cast else ""
        length = "short " if self.text.is_fiction and len(self.targets) < 10 else ""
        return length + ("fiction" if self.text.is_fiction else "news") + cast


class _Run(NamedTuple):
    lesson: _Lesson
    quotes: slice
    entities: np.ndarray  # those on offer

    @classmethod
    def of(cls, lesson: _Lesson, start: int, length: int) -> _Run:
        quotes = slice(start, min(start + length, len(lesson.targets)))
        return cls(lesson, quotes, lesson.script.present(quotes))


def train_dialogue(
    corpus: Path,
    output: Path,
    epochs: int = 8,
    temperature: float = 1.3,
    tune: bool = False,
    limit: int = 0,
    seed: int = 0,
) -> None:
    """Train on the DocBins in CORPUS. With --tune, leave out a slice and calibrate on it."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng = random.Random(seed)
    texts = [text for text in labelled_texts(corpus, output, limit) if text.gold._.speakers]
    texts += [each for text in texts for each in excerpts(text, rng)]
    versions = [own for text in texts if (own := _lessons(text))]
    training = [own for own in versions if not (tune and own[0].text.held_out)]
    held_out = [lesson for own in versions if tune and own[0].text.held_out for lesson in own]
    first = training[0][0]
    _, quotes, entities = _Run.of(first, 0, len(first.targets))
    example = first.script.inputs(quotes, entities)
    network = Conversation(example, temperature)
    # Each epoch has one version of each text, with and without its cast by turns.
    plan = [
        _batches([own[(n + epoch) % len(own)] for n, own in enumerate(training)], rng)
        for epoch in range(epochs)
    ]
    fit(
        network,
        plan,
        lambda runs: marginal_loss(*_scores(network, runs)) / _BATCH,
        3e-3,
        lambda: _calibrate(network, held_out) if held_out else "done",
    )
    export(network, example, {**dict.fromkeys(example, [0]), **_FREE_AXES}, output / MODEL)


def _lessons(text: Text) -> list[_Lesson]:
    """The text without its cast and, if it has one, with it."""
    lessons = []
    for with_cast in (False, True) if text.gold._.characters else (False,):
        mentions = text.mentions(with_cast)
        chains = [[mention.label for mention in chain] for chain in rank(mentions)]
        if mentions.quotes and chains:
            script = Script(Candidates(mentions, make_entities(mentions, chains), limit=15))
            if any(targets := label(text, script)):
                lessons.append(_Lesson(text, script, targets))
    return lessons


def _batches(lessons: list[_Lesson], rng: random.Random) -> list[list[_Run]]:
    by_length = defaultdict(list)
    for lesson in lessons:
        for _ in range(1 if lesson.text.is_fiction else _NEWS_REPEATS):
            for run in _cut(lesson, rng):
                by_length[run.quotes.stop - run.quotes.start].append(run)
    batches = []
    for length, runs in by_length.items():
        rng.shuffle(runs)
        size = min(_BATCH // length, _MOST_RUNS)
        batches += [runs[n : n + size] for n in range(0, len(runs), size)]
    rng.shuffle(batches)
    return batches


def _cut(lesson: _Lesson, rng: random.Random) -> Iterator[_Run]:
    """A text's runs. A long text starts with one of any length, so that each epoch differs."""
    start, count = 0, len(lesson.targets)
    while start < count:
        fitting = [length for length in _LENGTHS if length <= count - start]
        is_short = rng.random() < _SHORT_RUNS or (not start and count > _LENGTHS[-1])
        length = rng.choice(fitting) if is_short and count not in _LENGTHS else fitting[-1]
        if any(lesson.targets[start : start + length]):
            run = _Run.of(lesson, start, length)
            if len(run.entities):
                yield run
        start += length


def _scores(network: Conversation, runs: list[_Run]) -> tuple[Tensor, Tensor]:
    """The network's scores and the right choices, by quote, run and choice."""
    length, widths = runs[0].quotes.stop - runs[0].quotes.start, [len(r.entities) for r in runs]
    widest = max(widths)
    right = np.zeros((length, len(runs), 1 + widest), bool)
    parts = []
    for n, (lesson, quotes, entities) in enumerate(runs):
        parts.append(lesson.script.inputs(quotes, np.resize(entities, widest)))
        for row, target in enumerate(lesson.targets[quotes]):
            if target:
                right[row, n, : 1 + len(entities)] = target.among(entities)
    inputs = joined(parts, "mentions", ("slots",))
    states = network.gather(**tensors(inputs)).unflatten(0, (len(runs), length))
    absent = torch.arange(widest) >= torch.tensor(widths)[:, None]
    return network.compete(states.transpose(0, 1).contiguous(), absent), torch.from_numpy(right)


def _calibrate(network: Conversation, lessons: list[_Lesson]) -> str:
    """Sets the temperature under which the right answers are likeliest, and reports accuracy."""
    results, right, total = [], Counter[str](), Counter[str]()
    for lesson in lessons:
        for start in range(0, len(lesson.targets), RUN + 2 * MARGIN):
            run = _Run.of(lesson, start, RUN + 2 * MARGIN)
            if len(run.entities):
                scores, answers = (each[:, 0] for each in _scores(network, [run]))
                results.append((scores, answers))
                chosen = 1 + scores[:, 1:].argmax(1, keepdim=True)
                right[lesson.sort] += int(answers.gather(1, chosen).sum())
                total[lesson.sort] += int(answers.any(dim=1).sum())
    temperatures = np.arange(0.8, 2.0, 0.05)
    losses = [
        sum(float(marginal_loss(s / t, answers)) for s, answers in results) for t in temperatures
    ]
    best = float(temperatures[np.argmin(losses)]) if results else 1.0
    network.get_buffer("temperature").fill_(best)
    accuracies = ", ".join(
        f"{sort} {right[sort] / count:.1%} of {count}" for sort, count in total.items()
    )
    return f"{accuracies}; loss {min(losses) / max(total.total(), 1):.3f} at temperature {best:.2f}"
