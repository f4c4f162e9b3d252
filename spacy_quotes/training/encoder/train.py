"""Fine-tunes an encoder on the corpora's labels and the teacher's parse."""

from __future__ import annotations

import random
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor

from ...tagging.words import Pieces
from ...weights import ENCODER, VOCABULARY
from .batches import inputs, read_targets, schedule
from .graph import restore
from .loop import BATCH_WINDOWS, optimise
from .losses import label_losses
from .network import Network
from .pruning import narrow_feed_forward
from .variation import Window

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
BASE_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_LAYERS, _FEED_FORWARD_WIDTH = 4, 768  # of 6 and 1536, for speed
_LEARNING_RATE = 3e-4
_PRUNING_WINDOWS = 120


def train_encoder(
    corpus: Path,
    taught: Path,
    output: Path,
    start: Path | None = None,
    epochs: int = 4,
    max_steps: int = 0,
    seed: int = 0,
) -> None:
    """Train on the DocBins in CORPUS and their parses in TAUGHT. Resumes from a checkpoint.

    It makes a wide encoder of the base model, or goes on from the one in the folder `--start`.
    """
    if start and start.resolve() == output.resolve():
        raise ValueError(f"The output would overwrite the encoder in {start}.")
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    vocabulary = start / VOCABULARY if start else _base_file(VOCABULARY)
    pieces, network = Pieces(vocabulary), pretrained()
    cuts = schedule(read_targets(corpus, taught), epochs, pieces, random.Random(seed))
    cuts = cuts[: max_steps * BATCH_WINDOWS or None]
    if start:
        restore(network, start / ENCODER).untrained = list(network.heads.parameters())
    else:
        sample = inputs(pieces, [Window.cut(*cut) for cut in cuts[:_PRUNING_WINDOWS]])
        narrow_feed_forward(network, sample, _FEED_FORWARD_WIDTH)

    def losses(shard: list[Window], dropout: torch.Generator) -> dict[str, Tensor]:
        return label_losses(network(inputs(pieces, shard), dropout)[0], shard)

    optimise(network, vocabulary, cuts, losses, _LEARNING_RATE, output, seed)


def pretrained() -> Network:
    return Network(_base_file("model.safetensors"), _LAYERS)


def _base_file(name: str) -> Path:
    return Path(hf_hub_download(BASE_MODEL, name, revision=BASE_REVISION))
