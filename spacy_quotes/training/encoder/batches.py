"""Cuts the training texts into windows, and windows into the network's inputs."""

from __future__ import annotations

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
from .targets import Targets, make_targets
from .variation import Window

Cut = tuple[Targets, int, int]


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
    """The targets of each DocBin that the teacher parsed."""
    return {
        path.stem: list(map(make_targets, read_docs(path), read_docs(taught / path.name)))
        for path in sorted(corpus.glob("*.spacy"))
        if path.name != PASSAGES
    }


def epoch(
    corpora: dict[str, list[Targets]], passes: dict[str, float], pieces: Pieces, rng: random.Random
) -> list[Cut]:
    """So many passes over each corpus, shuffled. A user's own DocBin gets one."""

    def one_pass(documents: list[Targets], dialogue_only: bool) -> Iterator[Cut]:
        for targets in documents:
            size = rng.randint(WINDOW_PIECES - 40, WINDOW_PIECES)  # other cuts in each pass
            for start, end in windows(targets.words, pieces, size):
                if not dialogue_only or OPEN in targets.words.forms[start:end]:
                    yield targets, start, end

    cuts = []
    for name, documents in corpora.items():
        wanted = passes.get(name, 1.0)
        for done in range(int(np.ceil(wanted))):
            whole = list(one_pass(documents, dialogue_only=name == "pdnc"))
            cuts += rng.sample(whole, round(len(whole) * min(wanted - done, 1)))
    rng.shuffle(cuts)
    return cuts
