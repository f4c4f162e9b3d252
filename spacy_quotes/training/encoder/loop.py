"""The training loop that fine-tuning and distillation share."""

from __future__ import annotations

import hashlib
import logging
import random
import shutil
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from ...tagging.words import WINDOW_PIECES
from ...weights import ENCODER, VOCABULARY
from .batches import Cut
from .graph import export
from .network import Network
from .variation import Window, vary

logger = logging.getLogger(__name__)

_SHARDS, _SHARD_WINDOWS = 2, 3  # a batch is shared among threads, and is the same on any machine
BATCH_WINDOWS = _SHARDS * _SHARD_WINDOWS
_REPORT_STEPS = 100
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

Losses = Callable[[list[Window], torch.Generator], dict[str, Tensor]]


def optimise(
    network: Network,
    vocabulary: Path,
    cuts: list[Cut],
    losses_of: Losses,
    rate: float,
    output: Path,
    seed: int,
    kept: float = 0.0,
) -> None:
    """One step for each batch of cuts. Resumes from a checkpoint, and exports when done.

    The result lies the share `kept` of the way back to the first weights.
    """
    parameters = [each for each in network.parameters() if each.requires_grad]
    originals = [each.detach().clone() for each in parameters]
    optimizer = _optimizer(network)
    checkpoint, done, steps = output / "checkpoint.pt", 0, len(cuts) // BATCH_WINDOWS
    run = _fingerprint(network, cuts, seed)
    output.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists() and (saved := torch.load(checkpoint)).get("run") == run:
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["steps"]

    def gradients(first: int) -> tuple[tuple[Tensor, ...], dict[str, float]]:
        rng = random.Random(f"{seed} {first}")
        shard = [vary(Window.cut(*cut), rng) for cut in cuts[first : first + _SHARD_WINDOWS]]
        losses = losses_of(shard, torch.Generator(_DEVICE).manual_seed(seed + first))
        each = torch.stack(list(losses.values())) / (_SHARD_WINDOWS * WINDOW_PIECES)
        values = dict(zip(losses, each.tolist(), strict=True))
        return torch.autograd.grad(each.sum(), parameters), values

    totals: Counter = Counter()
    with ThreadPoolExecutor(_SHARDS, initializer=prepare_thread) as pool:
        for step in range(done, steps):
            firsts = range(step * BATCH_WINDOWS, (step + 1) * BATCH_WINDOWS, _SHARD_WINDOWS)
            shard_gradients, shard_losses = zip(*pool.map(gradients, firsts), strict=True)
            for parameter, first, *rest in zip(parameters, *shard_gradients, strict=True):
                parameter.grad = sum(rest, first)
            torch.nn.utils.clip_grad_norm_(parameters, 2.0)
            share = min((step + 1) / (0.04 * steps), (1 - step / steps) / 0.7, 1)
            for group in optimizer.param_groups:
                group["lr"] = rate * share * group["boost"]
            optimizer.step()
            for losses in shard_losses:
                totals.update(losses)
            if (step + 1) % _REPORT_STEPS == 0 or step + 1 == steps:
                report = " ".join(f"{name} {total:.2f}" for name, total in totals.items())
                logger.info("step %d of %d: %s", step + 1, steps, report)
                totals.clear()
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save({**state, "steps": step + 1, "run": run}, output / "checkpoint.part")
                (output / "checkpoint.part").replace(checkpoint)
    for parameter, original in zip(parameters, originals, strict=True):
        parameter.detach().lerp_(original, kept)
    export(network, output / "encoder.part")
    shutil.copyfile(vocabulary, output / VOCABULARY)
    (output / "encoder.part").replace(output / ENCODER)
    checkpoint.unlink(missing_ok=True)


def prepare_thread() -> None:
    if _DEVICE != "cpu":
        torch.set_default_device(_DEVICE)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # a sure label's gradient is that small, and slow to multiply


def _fingerprint(network: Network, cuts: list[Cut], seed: int) -> str:
    """A checkpoint serves only a run with the same code, first weights and data."""
    digest = hashlib.sha256(str(seed).encode())
    for path in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    for parameter in network.parameters():
        digest.update(parameter.detach().cpu().numpy().tobytes())
    for targets, start, end in cuts:
        digest.update(repr(targets.words.forms[start:end]).encode())
        digest.update(b"".join(row[start:end].tobytes() for row in targets.labels.values()))
    return digest.hexdigest()


def _optimizer(network: Network) -> torch.optim.AdamW:
    """Parameters that start from nothing learn faster than the pretrained ones."""
    new = network.untrained
    old = [p for p in network.parameters() if p.requires_grad and not any(p is n for n in new)]
    groups = [{"params": old, "boost": 1.0}, {"params": new, "boost": 5.0}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
