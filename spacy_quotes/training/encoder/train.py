"""The encoder's training loop."""

from __future__ import annotations

import logging
import random
import shutil
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor
from torch.nn import functional

from ...corpora.gold import read_docs
from ...tagging.heads import COLUMNS, KEY, QUERY
from ...tagging.words import OPEN, WINDOW_PIECES, Pieces, windows
from .export import export
from .network import Network
from .pruning import prune
from .targets import UNKNOWN, Targets, make_targets
from .variation import Window, vary

logger = logging.getLogger(__name__)

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, FEED_FORWARD_WIDTH = 4, 768  # of 6 and 1536, for speed
# Passes over each corpus in one epoch. A user's own DocBin gets 1.
PASSES = {"polnear": 1.0, "pdnc": 0.5, "litbank": 1.4, "gum": 1.3}
# Heads that have a target on few words count for more.
LOSS_WEIGHTS = {"attribution": 1.5, "role": 0.5, "gender": 2.0, "vocative": 4.0, "pointer": 1.5}
LEARNING_RATE = 3e-4
SHARDS, SHARD_WINDOWS = 2, 4  # a batch is shared among threads, and is the same on any machine
_PRUNING_WINDOWS = 120
_REPORT_STEPS = 100


def train_encoder(
    corpus: Path, taught: Path, output: Path, epochs: int = 4, max_steps: int = 0, seed: int = 0
) -> None:
    """Train on the DocBins in CORPUS and their parses in TAUGHT. Resumes from a checkpoint."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    output.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(hf_hub_download(BASE_MODEL, "vocab.txt"), output / "vocab.txt")
    pieces = Pieces(output / "vocab.txt")
    network = Network(Path(hf_hub_download(BASE_MODEL, "model.safetensors")), LAYERS)
    rng = random.Random(seed)
    corpora = _read_targets(corpus, taught)
    cuts = [cut for _ in range(epochs) for cut in _epoch(corpora, pieces, rng)]
    batch_size = SHARDS * SHARD_WINDOWS
    steps = min(len(cuts) // batch_size, max_steps or len(cuts))

    with torch.no_grad():
        sample = [Window.cut(*cut) for cut in cuts[: min(_PRUNING_WINDOWS, steps * batch_size)]]
        prune(network, *_inputs(pieces, sample)[:3], FEED_FORWARD_WIDTH)

    parameters = [each for each in network.parameters() if each.requires_grad]
    optimizer = _optimizer(network)
    checkpoint, done = output / "checkpoint.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["steps"]

    def gradients(first: int) -> tuple[tuple[Tensor, ...], dict[str, float]]:
        shard_rng = random.Random(f"{seed} {first}")
        shard = [vary(Window.cut(*cut), shard_rng) for cut in cuts[first : first + SHARD_WINDOWS]]
        losses = _losses(network, pieces, shard, torch.Generator().manual_seed(seed + first))
        total = torch.stack([LOSS_WEIGHTS.get(k, 1.0) * v for k, v in losses.items()]).sum()
        return torch.autograd.grad(total, parameters), {k: v.item() for k, v in losses.items()}

    totals: Counter = Counter()
    with ThreadPoolExecutor(SHARDS, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        for step in range(done, steps):
            firsts = range(step * batch_size, (step + 1) * batch_size, SHARD_WINDOWS)
            shard_gradients, shard_losses = zip(*pool.map(gradients, firsts), strict=True)
            for parameter, first, *rest in zip(parameters, *shard_gradients, strict=True):
                parameter.grad = sum(rest, first)
            torch.nn.utils.clip_grad_norm_(parameters, 2.0)
            rate = LEARNING_RATE * min((step + 1) / (0.04 * steps), (1 - step / steps) / 0.7, 1)
            for group in optimizer.param_groups:
                group["lr"] = rate * group["boost"]
            optimizer.step()
            for losses in shard_losses:
                totals.update(losses)
            if (step + 1) % _REPORT_STEPS == 0 or step + 1 == steps:
                report = " ".join(f"{head} {total:.2f}" for head, total in totals.items())
                logger.info("step %d of %d: %s", step + 1, steps, report)
                totals.clear()
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save({**state, "steps": step + 1}, checkpoint)
                export(network, output / "encoder.onnx")
    checkpoint.unlink(missing_ok=True)


def _read_targets(corpus: Path, taught: Path) -> dict[str, list[Targets]]:
    return {
        path.stem: list(map(make_targets, read_docs(path), read_docs(taught / path.name)))
        for path in sorted(corpus.glob("*.spacy"))
    }


def _epoch(
    corpora: dict[str, list[Targets]], pieces: Pieces, rng: random.Random
) -> list[tuple[Targets, int, int]]:
    def one_pass(
        documents: list[Targets], dialogue_only: bool
    ) -> Iterator[tuple[Targets, int, int]]:
        for targets in documents:
            size = rng.randint(WINDOW_PIECES - 40, WINDOW_PIECES)  # other cuts in each pass
            for start, end in windows(targets.words, pieces, size):
                if not dialogue_only or OPEN in targets.words.forms[start:end]:
                    yield targets, start, end

    cuts = []
    for name, documents in corpora.items():
        passes = PASSES.get(name, 1.0)
        for done in range(int(np.ceil(passes))):
            whole = list(one_pass(documents, dialogue_only=name == "pdnc"))
            cuts += rng.sample(whole, round(len(whole) * min(passes - done, 1)))
    rng.shuffle(cuts)
    return cuts


def _optimizer(network: Network) -> torch.optim.AdamW:
    """The new parameters start from nothing, so they learn faster than the pretrained ones."""
    new = [network.flags, *network.heads.parameters()]
    old = [p for p in network.parameters() if p.requires_grad and not any(p is n for n in new)]
    groups = [{"params": old, "boost": 1.0}, {"params": new, "boost": 5.0}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _inputs(pieces: Pieces, shard: list[Window]) -> tuple[Tensor, Tensor, list[int], tuple]:
    ids, flags, firsts = zip(
        *(pieces.encode(each.forms, each.flags) for each in shard), strict=True
    )
    all_ids, all_flags = (torch.from_numpy(np.concatenate(each)) for each in (ids, flags))
    return all_ids, all_flags, [len(each) for each in ids], firsts


def _losses(
    network: Network, pieces: Pieces, shard: list[Window], rng: torch.Generator
) -> dict[str, Tensor]:
    ids, flags, lengths, firsts = _inputs(pieces, shard)
    by_window = network(ids, flags, lengths, rng).split(lengths)
    by_word = [scores[first] for scores, first in zip(by_window, firsts, strict=True)]
    scores, losses = torch.cat(by_word), {}
    for head, columns in COLUMNS.items():
        labels = torch.from_numpy(np.concatenate([each.labels[head] for each in shard]))
        losses[head] = functional.cross_entropy(scores[:, columns], labels, reduction="sum")
    losses["pointer"] = torch.stack(list(map(_pointer_loss, by_word, shard))).sum()
    return {head: loss / (SHARD_WINDOWS * WINDOW_PIECES) for head, loss in losses.items()}


def _pointer_loss(scores: Tensor, window: Window) -> Tensor:
    """A mention points at an earlier one of its entity, and a quote at any of its speaker."""
    anchors = np.flatnonzero(window.entities != UNKNOWN)
    entities, order = torch.from_numpy(window.entities[anchors]), torch.arange(len(anchors))
    is_quote = torch.tensor([window.forms[n] == OPEN for n in anchors], dtype=torch.bool)
    allowed = (order < order[:, None]) | (is_quote[:, None] & (order != order[:, None]))
    right = allowed & (entities == entities[:, None])
    is_new = ~right.any(dim=1, keepdim=True)
    links = scores[anchors, QUERY] @ scores[anchors, KEY].T / 4
    links = torch.cat([torch.zeros(len(anchors), 1), links.masked_fill(~allowed, -1e4)], dim=1)
    gold = links.masked_fill(~torch.cat([is_new, right], dim=1), -1e4)
    losses = links.logsumexp(dim=1) - gold.logsumexp(dim=1)
    return (losses if window.all_entities else losses[~is_new[:, 0]]).sum()
