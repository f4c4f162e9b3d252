"""Fine-tunes the wide encoder on the corpora's labels and the teacher's parse."""

from __future__ import annotations

import random
import shutil
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor

from ...tagging.words import Pieces
from ...weights import VOCABULARY
from .batches import epoch, inputs, read_targets
from .loop import BATCH_WINDOWS, optimise
from .losses import label_losses
from .network import Network
from .pruning import narrow_feed_forward
from .variation import Window

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_LAYERS, _FEED_FORWARD_WIDTH = 4, 768  # of 6 and 1536, for speed
_PASSES = {"polnear": 1.0, "pdnc": 0.5, "litbank": 1.4, "gum": 1.3}  # in each epoch
_LEARNING_RATE = 3e-4
_PRUNING_WINDOWS = 120


def train_encoder(
    corpus: Path, taught: Path, output: Path, epochs: int = 4, max_steps: int = 0, seed: int = 0
) -> None:
    """Train on the DocBins in CORPUS and their parses in TAUGHT. Resumes from a checkpoint."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    output.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(hf_hub_download(BASE_MODEL, VOCABULARY), output / VOCABULARY)
    pieces, network, rng = Pieces(output / VOCABULARY), pretrained(), random.Random(seed)
    corpora = read_targets(corpus, taught)
    cuts = [cut for _ in range(epochs) for cut in epoch(corpora, _PASSES, pieces, rng)]
    cuts = cuts[: max_steps * BATCH_WINDOWS or None]
    sample = inputs(pieces, [Window.cut(*cut) for cut in cuts[:_PRUNING_WINDOWS]])
    narrow_feed_forward(network, sample, _FEED_FORWARD_WIDTH)

    def losses(shard: list[Window], dropout: torch.Generator) -> dict[str, Tensor]:
        return label_losses(network(inputs(pieces, shard), dropout)[0], shard)

    optimise(network, cuts, losses, _LEARNING_RATE, output, seed)


def pretrained() -> Network:
    return Network(Path(hf_hub_download(BASE_MODEL, "model.safetensors")), _LAYERS)
