"""Trains the dialogue network on what the earlier stages really predict, errors included."""

from __future__ import annotations

import logging
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...attribution.dialogue.conversation import Conversation
from ...attribution.dialogue.method import MARGIN, RUN
from ...features import arrays
from ..fitting import export, fit, joined, marginal_loss, tensors
from ..texts import Text
from .excerpts import excerpts
from .labels import Targets, label
from .network import Dialogue

logger = logging.getLogger(__name__)

_BATCH = 192  # quotes
_MOST_RUNS = 24  # in a batch
# A batch holds runs of one length. Short ones teach it to work on short texts.
_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 24, 32, 48)
_SHORT_RUNS = 0.15  # the share of runs whose length is drawn by chance
_ADDRESSEE_WEIGHT = 0.5
_PINNED = 0.02  # the share of quotes whose speaker is given, as by a user's correction
_FREE_AXES = {"belongs": [0, 2], "agrees": [0, 2], "pairs": [0, 1]}


class _Example(NamedTuple):
    conversation: Conversation
    speakers: Targets
    addressees: Targets


class _Run(NamedTuple):
    example: _Example
    quotes: slice
    entities: np.ndarray  # those on offer

    @classmethod
    def of(cls, example: _Example, start: int, length: int) -> _Run:
        quotes = slice(start, min(start + length, len(example.speakers)))
        return cls(example, quotes, example.conversation.present(quotes))


_Versions = list[_Example]  # of one text


def dialogue_examples(texts: list[Text], seed: int) -> dict[Text, list[_Versions]]:
    """Each text and its excerpts. Some count twice, or older fiction would drown the rest."""
    rng, examples = random.Random(seed), {}
    for text in texts:
        own = [versions for each in (text, *excerpts(text, rng)) if (versions := _versions(each))]
        examples[text] = own * (1 if text.is_fiction and text.corpus != "written" else 2)
    return examples


def train_dialogue(
    versions: list[_Versions], path: Path, epochs: int, seed: int, held_out: list[Text]
) -> None:
    """The held-out texts set the temperature that calibrates it."""
    torch.manual_seed(seed)
    rng = random.Random(seed)
    openings = (_Run.of(own[0], 0, RUN) for own in versions)
    first, quotes, entities = next(run for run in openings if len(run.entities))
    example = first.conversation.inputs(quotes, entities)
    network = Dialogue(arrays(example))

    def loss(runs: list[_Run]) -> Tensor:
        scores, right = _scores(network, runs, rng)
        speakers, addressees = (marginal_loss(scores[..., n], right[..., n]) for n in range(2))
        return (speakers + _ADDRESSEE_WEIGHT * addressees) / _BATCH

    # Each epoch has one version of each text, with and without its cast by turns.
    plan = [
        _batches([own[(n + epoch) % len(own)] for n, own in enumerate(versions)], rng)
        for epoch in range(epochs)
    ]
    fit(network, plan, loss, 3e-3, decay=0.25)
    _calibrate(network, [own[0] for text in held_out if (own := _versions(text))])
    export(network, example, dict.fromkeys(example, [0]) | _FREE_AXES, path)


def _versions(text: Text) -> _Versions:
    """The text without its cast and, if it is long and has one, with it."""
    if not text.gold._.speakers or not text.mentions.quotes or not text.mentions.all:
        return []
    versions = [text.candidates]
    if text.gold._.characters and len(text.mentions.quotes) > RUN:
        versions.append(text.with_cast)
    conversations = map(Conversation, versions)
    examples = (_Example(each, *label(text, each)) for each in conversations)
    return [example for example in examples if any(example.speakers)]


def _batches(examples: list[_Example], rng: random.Random) -> list[list[_Run]]:
    by_length = defaultdict(list)
    for example in examples:
        for run in _cut(example, rng):
            by_length[run.quotes.stop - run.quotes.start].append(run)
    batches = []
    for length, runs in by_length.items():
        rng.shuffle(runs)
        size = min(_BATCH // length, _MOST_RUNS)
        batches += [runs[n : n + size] for n in range(0, len(runs), size)]
    rng.shuffle(batches)
    return batches


def _cut(example: _Example, rng: random.Random) -> Iterator[_Run]:
    """A text's runs. A long text starts with one of any length, so that each epoch differs."""
    start, count = 0, len(example.speakers)
    while start < count:
        fitting = [length for length in _LENGTHS if length <= count - start]
        is_short = rng.random() < _SHORT_RUNS or (not start and count > _LENGTHS[-1])
        length = rng.choice(fitting) if is_short and count not in _LENGTHS else fitting[-1]
        if any(example.speakers[start : start + length]):
            run = _Run.of(example, start, length)
            if len(run.entities):
                yield run
        start += length


def _scores(
    network: Dialogue, runs: list[_Run], pinning: random.Random | None = None
) -> tuple[Tensor, Tensor]:
    """The network's scores and the right choices, by quote, run, choice and part in the talk."""
    length, widths = runs[0].quotes.stop - runs[0].quotes.start, [len(r.entities) for r in runs]
    widest = max(widths)
    right = np.zeros((length, len(runs), 1 + widest, 2), bool)
    parts = []
    for n, (example, quotes, entities) in enumerate(runs):
        parts.append(arrays(example.conversation.inputs(quotes, np.resize(entities, widest))))
        may_speak = np.where(parts[n]["pairs"][:, : len(entities), 1], -1, entities).tolist()
        for part, targets in enumerate((example.speakers, example.addressees)):
            for row, target in enumerate(targets[quotes]):
                if target:
                    offered = entities.tolist() if part else may_speak[row]
                    right[row, n, : 1 + len(entities), part] = target.among(offered)
        for row in range(length):
            if pinning and pinning.random() < _PINNED and right[row, n, 1:, 0].sum() == 1:
                parts[n]["pairs"][row, :, 0] = right[row, n, 1:, 0]
    inputs = tensors(joined(parts, "mentions", ("slots",)))
    states, masks = (
        each.unflatten(0, (len(runs), length)).transpose(0, 1).contiguous()
        for each in (network.gather(**inputs), inputs["pairs"][..., :2])
    )
    absent = torch.arange(widest) >= torch.tensor(widths)[:, None]
    return network.compete(states, masks, absent), torch.from_numpy(right)


@torch.no_grad()
def _calibrate(network: Dialogue, examples: list[_Example]) -> None:
    """Sets the temperature under which the right speakers are likeliest."""
    size = RUN + 2 * MARGIN
    runs = (_Run.of(e, start, size) for e in examples for start in range(0, len(e.speakers), size))
    results = [_scores(network, [run]) for run in runs if len(run.entities)]

    def loss(temperature: float) -> float:
        return sum(marginal_loss(s[..., 0] / temperature, r[..., 0]).item() for s, r in results)

    best = min(np.arange(1, 2, 0.05).tolist(), key=loss)
    network.get_buffer("temperature").fill_(best)
    logger.info("temperature %.2f", best)
