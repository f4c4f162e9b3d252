"""Cuts the training texts into windows, and windows into the network's inputs."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...corpora.gold import read_docs
from ...corpora.passages import PASSAGES
from ...tagging.words import OPEN, WINDOW_PIECES, Pieces, windows
from ..held_out import is_held_out
from .targets import Targets, chain_targets, make_targets
from .variation import Window

Cut = tuple[Targets, int, int]

# Over each corpus in an epoch. A user's own DocBin gets one.
_PASSES = {
    "polnear": 0.4,
    "wikinews": 1.75,
    "onestop": 1.75,
    "articles": 2.0,
    "written": 3.0,
    "gum": 0.5,
    "gap": 0.5,
    "pdnc": 0.3,
    "passages": 0.3,
    "litbank": 0.5,
    "standardebooks": 0.75,
}


class Inputs(NamedTuple):
    """Windows laid end to end."""

    ids: Tensor
    flags: Tensor
    lengths: list[int]
    firsts: Tensor  # the first piece of each word


def inputs(pieces: Pieces, shard: Sequence[Window]) -> Inputs:
    encoded = (pieces.encode(window.forms, window.flags) for window in shard)
    ids, flags, firsts = zip(*encoded, strict=True)
    lengths = [len(each) for each in ids]
    shifted = [each + sum(lengths[:n]) for n, each in enumerate(firsts)]
    return Inputs(_joined(ids), _joined(flags), lengths, _joined(shifted))


def _joined(arrays: Sequence[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))


def read_targets(corpus: Path, taught: Path) -> dict[str, list[Targets]]:
    """The targets of each DocBin, without the texts that are held out."""
    corpora = {}
    for path in sorted(corpus.glob("*.spacy")):
        docs = (doc for doc in read_docs(path) if not is_held_out(doc))
        if path.name == PASSAGES:
            corpora[path.stem] = list(map(chain_targets, docs))
        else:
            pairs = zip(docs, read_docs(taught / path.name), strict=True)
            corpora[path.stem] = [make_targets(*pair) for pair in pairs]
    return corpora


def schedule(
    corpora: dict[str, list[Targets]], epochs: int, pieces: Pieces, rng: random.Random
) -> list[Cut]:
    """The windows of all epochs. Each corpus is gone through whole before any of it repeats."""

    def one_pass(documents: list[Targets], dialogue_only: bool) -> Iterator[Cut]:
        for targets in documents:
            size = rng.randint(WINDOW_PIECES - 60, WINDOW_PIECES)  # other cuts in each pass
            for start, end in windows(targets.words, pieces, size):
                if not dialogue_only or OPEN in targets.words.forms[start:end]:
                    yield targets, start, end

    timed: list[tuple[float, Cut]] = []
    for name, documents in corpora.items():
        passes = epochs * _PASSES.get(name, 1.0)
        for done in range(math.ceil(passes)):
            cuts = one_pass(documents, dialogue_only=name == "pdnc")
            timed += [((done + rng.random()) / passes, cut) for cut in cuts]
    return [cut for time, cut in sorted(timed, key=lambda each: each[0]) if time < 1]
