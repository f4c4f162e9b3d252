"""Trains the resolver on the mentions and groups that the earlier steps really predict."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...coref.ranking.resolver import Runs
from ...features import Inputs, arrays
from ...mentions.table import DESCRIPTION
from ..entities import GoldEntities
from ..fitting import IMPOSSIBLE, Arrays, export, fit, marginal_loss, tensors
from ..texts import Text
from .network import Coreference

_BATCH = 6  # runs
_SOURCE_WEIGHT, _QUOTED_WEIGHT = 2.5, 0.6  # of a mention's loss
_DESCRIBED_WEIGHT = 2.0  # again, for a source such as "the firm": they are few, and hard
_POINTER_WEIGHT, _EARLY_WEIGHT = 0.6, 0.15  # beside the loss of the last round
_REAL_NEWS = 3  # times in an epoch, since it is scarce
# A story's run that has no chains needs so much weight of labels, and is in a share of the epochs.
_WORTH_READING, _SPARSE_SHARE = 12, 0.5
_FREE_AXES = {"cells": [1, 2], "allowed": [1, 2], "given": [1, 2]}


class Example(NamedTuple):
    inputs: Inputs
    # By mention: which answers are right, which pointers, and which of those cannot be judged.
    labels: Arrays
    share: float  # of the epochs that have it


def train_resolver(examples: list[Example], path: Path, epochs: int, seed: int) -> None:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = Coreference(arrays(examples[0].inputs))

    def batches() -> list[list[Example]]:
        drawn = [each for each in examples if rng.random() < each.share]
        drawn.sort(key=lambda each: len(each.labels["who"]) + 8 * rng.random())
        return [drawn[n : n + _BATCH] for n in rng.permutation(range(0, len(drawn), _BATCH))]

    def loss(batch: list[Example]) -> Tensor:
        inputs, labels = _batch(batch)
        pointers, (*early, last) = network.scores(**inputs)
        weights = labels["weight"] * (inputs["given"].sum(dim=2) == 0)
        right = torch.cat([labels["direct"], labels["antecedents"]], dim=2)
        unjudged = torch.cat([torch.zeros_like(labels["direct"]), labels["unjudged"]], dim=2)
        total = marginal_loss(last, labels["who"], weights)
        total += _EARLY_WEIGHT * sum(marginal_loss(each, labels["who"], weights) for each in early)
        pointers = pointers.masked_fill(unjudged, IMPOSSIBLE)
        return (total + _POINTER_WEIGHT * marginal_loss(pointers, right, weights)) / (_BATCH * 50)

    fit(network, [batches() for _ in range(epochs)], loss, 4e-3, decay=0.3)
    largest = max(examples, key=lambda each: each.labels["who"].size)
    example = {name: each[None] for name, each in largest.inputs.items()}
    export(network, example, dict.fromkeys(example, [1]) | _FREE_AXES, path)


def resolver_examples(text: Text, gold: GoldEntities) -> Iterator[Example]:
    if not text.mentions.all:
        return
    runs = Runs(text.mentions)
    anaphora, groups = runs.anaphora, runs.anaphora.groups
    uses = [g.mentions or [m for form in g.forms for m in form.mentions] for g in groups]
    owners = np.array([gold.owner(mention.index for mention in own) for own in uses], int)
    is_named = np.array([bool(group.mentions or group.narration) for group in groups], bool)
    weight = np.where(anaphora.table.quote < 0, 1, _QUOTED_WEIGHT)
    described = np.where(anaphora.table.cls == DESCRIPTION, _DESCRIBED_WEIGHT, 1)
    weight = np.where(anaphora.is_source, _SOURCE_WEIGHT * described, weight)
    for run, _ in anaphora.runs():
        own, people = gold.of_mentions[run], runs.people.present(run)
        is_sparse = text.gold._.characters and gold.is_complete[run].mean() < 0.2
        taught = weight[run] @ ((own >= 0) & ~anaphora.is_settled[run])
        if not len(people) or (own < 0).all() or (is_sparse and taught < _WORTH_READING):
            continue
        inputs = arrays(named_inputs := runs.inputs(run, people))
        allowed, is_known = inputs["allowed"] > 0, own[:, None] >= 0
        is_own = (own[:, None] == owners[people]) & allowed[:, 1:]
        # Where someone's name is on offer, an epithet that was kept apart from it is not right.
        named = is_own & is_named[people]
        is_own = np.where(named.any(axis=1, keepdims=True), named, is_own)
        who = np.column_stack([~is_own.any(axis=1), is_own]) & allowed & is_known
        present = (inputs["pairs"][..., 0] > 0) & allowed[:, :1]
        earlier = own[inputs["antecedents"]]
        links = present & is_known & (earlier == own[:, None])
        direct = who.copy()
        direct[:, 0] &= ~links.any(axis=1)
        is_complete = gold.is_complete[run, None]
        unjudged = (earlier < 0) & ~is_complete
        # Where labels are partial, a pronoun without a known antecedent is no sign of someone new.
        direct[:, :1] &= is_complete | (anaphora.table.cls[run, None] <= DESCRIPTION)
        labels = {"who": who, "direct": direct, "antecedents": links, "unjudged": unjudged}
        share = _SPARSE_SHARE if is_sparse else 1
        example = Example(_small(named_inputs), labels | {"weight": weight[run]}, share)
        yield from [example] * (_REAL_NEWS if text.is_real_news else 1)


def _small(inputs: Inputs) -> Inputs:
    """In half precision, or they would take gigabytes."""
    return {k: v if k == "antecedents" else v.astype(np.float16) for k, v in inputs.items()}


def _batch(examples: list[Example]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    inputs = _padded([arrays(each.inputs) for each in examples])
    for given, example in zip(inputs["given"], examples, strict=True):
        given[len(example.labels["who"]) :, 0] = 1  # padding is no one
    return tensors(inputs), tensors(_padded([each.labels for each in examples]))


def _padded(parts: list[Arrays]) -> Arrays:
    stacked = {}
    for name, first in parts[0].items():
        shape = np.max([part[name].shape for part in parts], axis=0)
        stacked[name] = np.zeros((len(parts), *shape), first.dtype)
        for row, part in zip(stacked[name], parts, strict=True):
            row[tuple(map(slice, part[name].shape))] = part[name]
    return stacked
