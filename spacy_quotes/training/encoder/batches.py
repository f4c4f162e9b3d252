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

from ...corpora.casts import CASTS
from ...corpora.gold import read_docs
from ...corpora.passages import SCENES, passages_by_text
from ...layout import Layout
from ...tagging.words import OPEN, WINDOW_PIECES, Pieces, split_words, windows
from ..held_out import is_held_out
from .rows import COMPLETE, Targets
from .targets import make_targets, scene_targets
from .teacher import UNPARSED
from .variation import Window

Cut = tuple[Targets, int, int]

# Over each corpus in an epoch. Any other, such as a user's own, gets one.
_PASSES = {
    "polnear": 0.4,
    "articles": 1.25,
    "written": 1.25,
    "gum": 0.7,
    "gap": 0.5,
    "pdnc": 0.45,
    "scenes": 0.75,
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
    return torch.as_tensor(np.concatenate(arrays))


def read_targets(corpus: Path, taught: Path) -> dict[str, list[Targets]]:
    """The targets of each DocBin, without the texts that are held out."""
    corpora, passages = {}, passages_by_text(corpus)
    for path in sorted(corpus.glob("*.spacy")):
        docs = (doc for doc in read_docs(path) if not is_held_out(doc))
        if path.name == SCENES:
            corpora[path.stem] = list(map(scene_targets, docs))
        elif path.name not in UNPARSED:
            corpora[path.stem] = [
                make_targets(doc, parsed, passages[doc.user_data.get("id")])
                for doc, parsed in zip(docs, read_docs(taught / path.name), strict=True)
            ]
    return corpora


def read_unlabelled(corpus: Path) -> dict[str, list[Targets]]:
    """The stories that have a cast, whose labels the encoder does not learn."""
    docs = (doc for doc in read_docs(corpus / CASTS) if not is_held_out(doc))
    return {"novels": [Targets.unlabelled(split_words(Layout(doc.text))) for doc in docs]}


def schedule(
    corpora: dict[str, list[Targets]], epochs: int, pieces: Pieces, rng: random.Random
) -> list[Cut]:
    """The windows of all epochs. Each corpus is gone through whole before any of it repeats."""

    def one_pass(documents: list[Targets], dialogue_only: bool) -> Iterator[Cut]:
        for targets in documents:
            size = rng.randint(WINDOW_PIECES * 2 // 3, WINDOW_PIECES)  # other cuts in each pass
            for start, end in windows(targets.words, pieces, size):
                has_chains = targets.labels[COMPLETE][start] == 1
                if not dialogue_only or has_chains or OPEN in targets.words.forms[start:end]:
                    yield targets, start, end

    timed: list[tuple[float, Cut]] = []
    for name, documents in corpora.items():
        passes = epochs * _PASSES.get(name, 1.0)
        for done in range(math.ceil(passes)):
            cuts = one_pass(documents, dialogue_only=name == "pdnc")
            timed += [((done + rng.random()) / passes, cut) for cut in cuts]
    return [cut for time, cut in sorted(timed, key=lambda each: each[0]) if time < 1]
