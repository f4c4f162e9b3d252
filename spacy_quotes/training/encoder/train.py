"""Fine-tunes an encoder on the corpora's labels and the teacher's parse."""

from __future__ import annotations

import random
from pathlib import Path
from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor

from ...tagging.words import Pieces
from ...weights import ENCODER, VOCABULARY
from .batches import inputs, read_targets, schedule
from .graph import restore
from .loop import BATCH_WINDOWS, optimise, prepare_thread
from .losses import label_losses
from .network import Network
from .pruning import narrow_feed_forward
from .variation import Window


class Base(NamedTuple):
    """A pretrained BERT. Both have the same vocabulary."""

    model: str
    revision: str
    layers: int
    rate: float

    def file(self, name: str) -> Path:
        return Path(hf_hub_download(self.model, name, revision=self.revision))

    def network(self) -> Network:
        return Network(self.file("model.safetensors"), self.layers)


SMALL = Base(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 4, 3e-4
)
LARGE = Base("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594", 12, 5e-5)
_FEED_FORWARD_WIDTH = 768  # of the small one's 1536, for speed
# Of the first weights, in a tuned encoder. The mean does better on new text than either end
# (Wortsman et al., 2022).
_KEPT = 0.4
_PRUNING_WINDOWS = 120


def train_encoder(
    corpus: Path,
    taught: Path,
    output: Path,
    start: Path | None = None,
    large: bool = False,
    epochs: int = 4,
    max_steps: int = 0,
    seed: int = 0,
) -> None:
    """Train on the DocBins in CORPUS and their parses in TAUGHT. Resumes from a checkpoint.

    It makes a wide encoder of the base model, or goes on from the one in the folder `--start`.
    With `--large` it makes one for `distil-encoder --student` to learn from, which needs a GPU.
    """
    if start and start.resolve() == output.resolve():
        raise ValueError(f"The output would overwrite the encoder in {start}.")
    prepare_thread()
    torch.manual_seed(seed)
    base = LARGE if large else SMALL
    vocabulary = start / VOCABULARY if start else SMALL.file(VOCABULARY)
    pieces, network = Pieces(vocabulary), base.network()
    cuts = schedule(read_targets(corpus, taught), epochs, pieces, random.Random(seed))
    cuts = cuts[: max_steps * BATCH_WINDOWS or None]
    if start:
        restore(network, start / ENCODER).untrained = list(network.heads.parameters())
    elif not large:
        sample = inputs(pieces, [Window.cut(*cut) for cut in cuts[:_PRUNING_WINDOWS]])
        narrow_feed_forward(network, sample, _FEED_FORWARD_WIDTH)

    def losses(shard: list[Window], dropout: torch.Generator) -> dict[str, Tensor]:
        return label_losses(network(inputs(pieces, shard), dropout)[0], shard)

    optimise(network, vocabulary, cuts, losses, base.rate, output, seed, _KEPT if start else 0)
