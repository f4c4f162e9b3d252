"""Trains a small encoder to give a larger one's answers, and the labels'."""

from __future__ import annotations

import random
from pathlib import Path

import torch
from torch import Tensor

from ...tagging.words import Pieces
from ...weights import ENCODER, VOCABULARY
from .batches import inputs, read_targets, read_unlabelled, schedule
from .graph import restore
from .loop import BATCH_WINDOWS, optimise, prepare_thread
from .losses import imitation_losses, label_losses
from .pruning import prune
from .train import LARGE, SMALL
from .variation import Window

_HEADS, _NEURONS = 25, 2048  # in all layers, of 48 and 3072
_LEARNING_RATE = 4e-4
_PRUNING_WINDOWS = 200


def distil_encoder(
    corpus: Path,
    taught: Path,
    wide: Path,
    output: Path,
    student: Path | None = None,
    epochs: int = 2,
    max_steps: int = 0,
    seed: int = 0,
) -> None:
    """Make a pruned copy of the encoder in WIDE. Resumes from a checkpoint.

    With `--student`, WIDE holds a large encoder, and the one in that folder learns from it: on the
    corpora, and on novels that have no labels.
    """
    if output.resolve() in (wide.resolve(), (student or wide).resolve()):
        raise ValueError(f"The output would overwrite the encoder in {output}.")
    prepare_thread()
    teacher = restore((LARGE if student else SMALL).network(), wide / ENCODER).requires_grad_(False)
    network, pieces = (
        restore(SMALL.network(), (student or wide) / ENCODER),
        Pieces(wide / VOCABULARY),
    )
    corpora = read_targets(corpus, taught) | (read_unlabelled(corpus) if student else {})
    cuts = schedule(corpora, epochs, pieces, random.Random(seed))[
        : max_steps * BATCH_WINDOWS or None
    ]

    def losses(shard: list[Window], _: torch.Generator | None = None) -> dict[str, Tensor]:
        batch = inputs(pieces, shard)
        own, wanted = network(batch), teacher(batch)
        labels = torch.stack(list(label_losses(own[0], shard).values())).sum()
        return imitation_losses(own, wanted, shard) | {"labels": labels}

    if not student:
        sample = [Window.cut(*cut) for cut in cuts[:_PRUNING_WINDOWS]]
        prune(network, sample, losses, _HEADS, _NEURONS)
    optimise(network, wide / VOCABULARY, cuts, losses, _LEARNING_RATE, output, seed)
