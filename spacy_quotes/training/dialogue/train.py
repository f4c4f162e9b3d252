"""Trains the dialogue network on what the earlier stages really predict, errors included."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...attribution.dialogue.method import MARGIN, MODEL, RUN
from ...attribution.dialogue.scene import Scene
from ...candidates.entities import make_entities
from ...candidates.finder import Candidates
from ...coref.ranking.resolver import rank
from ..fitting import export, fit, joined, marginal_loss, tensors
from ..texts import Text, labelled_texts
from .excerpts import excerpts
from .labels import Answer, label
from .network import Conversation

_BATCH = 192  # quotes
# A batch holds runs of one length. Short ones teach it to work on short texts.
_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 24, 32, 48)
_SHORT_RUNS = 0.15
_NEWS_REPEATS = 2
_FREE_AXES = {"belongs": [0, 2], "agrees": [0, 2], "pairs": [0, 1]}


@dataclass
class _Lesson:
    text: Text
    scene: Scene
    answers: list[Answer | None]

    @property
    def sort(self) -> str:
        cast = " with a cast" if self.scene.candidates.mentions.cast else ""
        length = "short " if self.text.is_fiction and len(self.answers) < 10 else ""
        return length + ("fiction" if self.text.is_fiction else "news") + cast


class _Run(NamedTuple):
    lesson: _Lesson
    start: int
    stop: int


def train_dialogue(
    corpus: Path,
    output: Path,
    epochs: int = 8,
    temperature: float = 1.25,
    tune: bool = False,
    limit: int = 0,
    seed: int = 0,
) -> None:
    """Train on the DocBins in CORPUS. With --tune, leave out a slice and calibrate on it."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng = random.Random(seed)
    texts = list(labelled_texts(corpus, output, limit))
    texts += [each for text in texts for each in excerpts(text, rng)]
    versions = [own for text in texts if (own := _lessons(text))]
    training = [own for own in versions if not (tune and own[0].text.held_out)]
    held_out = [lesson for own in versions if tune and own[0].text.held_out for lesson in own]
    first = training[0][0].scene
    example = first.inputs(0, len(first.source), first.present(0, len(first.source)))
    network = Conversation(example, temperature)
    plan = [
        _batches([own[(n + e) % len(own)] for n, own in enumerate(training)], rng)
        for e in range(epochs)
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
            scene = Scene(Candidates(mentions, make_entities(mentions, chains), limit=15))
            if any(answers := label(text, scene)):
                lessons.append(_Lesson(text, scene, answers))
    return lessons


def _batches(lessons: list[_Lesson], rng: random.Random) -> list[list[_Run]]:
    by_length = defaultdict(list)
    for lesson in lessons:
        for _ in range(1 if lesson.text.is_fiction else _NEWS_REPEATS):
            start, count = 0, len(lesson.answers)
            while start < count:
                fitting = [length for length in _LENGTHS if length <= count - start]
                is_short = rng.random() < _SHORT_RUNS or (not start and count > _LENGTHS[-1])
                length = rng.choice(fitting) if is_short and count not in _LENGTHS else fitting[-1]
                if any(lesson.answers[start : start + length]) and len(
                    lesson.scene.present(start, start + length)
                ):
                    by_length[length].append(_Run(lesson, start, start + length))
                start += length
    batches = []
    for length, runs in by_length.items():
        rng.shuffle(runs)
        size = min(_BATCH // length, 24)
        batches += [runs[n : n + size] for n in range(0, len(runs), size)]
    rng.shuffle(batches)
    return batches


def _scores(network: Conversation, runs: list[_Run]) -> tuple[Tensor, Tensor]:
    """The network's scores and the right choices, by quote, run and choice."""
    offered = [lesson.scene.present(start, stop) for lesson, start, stop in runs]
    length, widest = runs[0].stop - runs[0].start, max(map(len, offered))
    right = np.zeros((length, len(runs), 1 + widest), bool)
    parts = []
    for n, ((lesson, start, stop), entities) in enumerate(zip(runs, offered, strict=True)):
        parts.append(lesson.scene.inputs(start, stop, np.resize(entities, widest)))
        for row, answer in enumerate(lesson.answers[start:stop]):
            if answer:
                right[row, n, : 1 + len(entities)] = answer.among(entities)
    inputs = joined(parts, "mentions", ("slots",))
    states = network.gather(**tensors(inputs)).unflatten(0, (len(runs), length))
    absent = torch.arange(widest) >= torch.tensor([len(entities) for entities in offered])[:, None]
    return network.compete(states.transpose(0, 1).contiguous(), absent), torch.from_numpy(right)


def _calibrate(network: Conversation, lessons: list[_Lesson]) -> str:
    """Sets the temperature under which the right answers are likeliest, and reports accuracy."""
    results, right, total = [], Counter[str](), Counter[str]()
    for lesson in lessons:
        count = len(lesson.answers)
        for start in range(0, count, RUN + 2 * MARGIN):
            run = _Run(lesson, start, min(start + RUN + 2 * MARGIN, count))
            if len(lesson.scene.present(run.start, run.stop)):
                scores, answers = (each[:, 0] for each in _scores(network, [run]))
                results.append((scores, answers))
                right[lesson.sort] += int(
                    answers[:, 1:].gather(1, scores[:, 1:].argmax(1, keepdim=True)).sum()
                )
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
