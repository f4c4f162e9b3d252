"""Prunes the wide encoder, and trains what is left to give its answers and the labels'."""

from __future__ import annotations

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ...tagging.encoder import Encoder, find_anchors
from ...weights import ENCODER, VOCABULARY
from .batches import inputs, read_targets, schedule
from .graph import restore
from .loop import BATCH_WINDOWS, optimise
from .losses import imitation_losses, label_losses
from .pruning import prune
from .train import pretrained
from .variation import Window

_HEADS, _NEURONS = 25, 2048  # in all layers, of 48 and 3072
_LEARNING_RATE = 4e-4
_PRUNING_WINDOWS = 200


def distil_encoder(
    corpus: Path,
    taught: Path,
    wide: Path,
    output: Path,
    epochs: int = 2,
    max_steps: int = 0,
    seed: int = 0,
) -> None:
    """Make a faster copy of the encoder in WIDE. Resumes from a checkpoint."""
    if wide.resolve() == output.resolve():
        raise ValueError(f"The output would overwrite the wide encoder in {wide}.")
    torch.set_num_threads(1)
    encoder, rng = Encoder(wide / ENCODER, wide / VOCABULARY), random.Random(seed)
    pieces, network = encoder.pieces, restore(pretrained(), wide / ENCODER)
    cuts = schedule(read_targets(corpus, taught), epochs, pieces, rng)
    cuts = cuts[: max_steps * BATCH_WINDOWS or None]

    def losses(shard: list[Window], _: torch.Generator | None = None) -> dict[str, Tensor]:
        answers = [encoder(window.forms, window.flags) for window in shard]
        scores, vectors = map(np.concatenate, zip(*answers, strict=True))
        anchors = find_anchors([form for window in shard for form in window.forms], scores)
        own = network(inputs(pieces, shard))
        wanted = torch.from_numpy(scores), torch.from_numpy(vectors)
        labels = torch.stack(list(label_losses(own[0], shard).values())).sum()
        return imitation_losses(own, wanted, torch.from_numpy(anchors)) | {"labels": labels}

    prune(network, [Window.cut(*cut) for cut in cuts[:_PRUNING_WINDOWS]], losses, _HEADS, _NEURONS)
    optimise(network, wide / VOCABULARY, cuts, losses, _LEARNING_RATE, output, seed)
