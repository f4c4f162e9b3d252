"""Trains the models that follow the encoder, each on what the ones before it really predict.

A network is surer and righter on its own training texts than it ever is in use. So each is also
trained without each fold of the authors, and the next learns from the one that has not seen a text.
"""

from __future__ import annotations

import logging
import shutil
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import TypeVar

import torch

from ..attribution.confidence import MODEL as CONFIDENCE
from ..attribution.jobs.finding import MODEL as JOBS
from ..detection.choosing import MODEL as DETECTOR
from ..weights import (
    DIALOGUE,
    ENCODER,
    IDENTITY,
    NETWORKS,
    RESOLVER,
    VOCABULARY,
    Models,
    use_models,
)
from .confidence import train_confidence
from .dialogue.train import dialogue_examples, train_dialogue
from .entities import GoldEntities
from .held_out import FOLDS
from .identity import identity_examples, train_identity
from .jobs import train_jobs
from .ranking.train import resolver_examples, train_resolver
from .texts import Text, labelled_texts
from .yardstick import measure

logger = logging.getLogger(__name__)

T = TypeVar("T")
_EARLIER = ENCODER, VOCABULARY, DETECTOR  # copied, so that the folder outlives the shipped ones


def train_stages(
    corpus: Path, output: Path, epochs: int = 8, limit: int = 0, seed: int = 0
) -> None:
    """Train on the DocBins in CORPUS, with the encoder in OUTPUT or else the shipped one.

    The held-out texts calibrate the result and are scored. The other fiction, with every whole
    novel, is scored by cross-validation.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # The networks only work together, so none reaches OUTPUT before all are trained.
    unfinished = output / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    folds = [unfinished / str(fold) for fold in range(FOLDS)]
    for folder in (unfinished, *folds):
        folder.mkdir(parents=True)
        for name in _EARLIER:
            shutil.copyfile(Models(output).path(name), folder / name)
    use_models(unfinished)

    texts = labelled_texts(corpus, output / "readings", limit)
    held_out = [text for text in texts if text.held_out and not text.is_from_novel]
    gold = {text: GoldEntities(text) for text in texts if text not in held_out}
    if not gold:
        raise ValueError(f"{corpus} has no DocBin with speakers or chains.")
    for text in gold:
        text.reading.models = Models(folds[text.fold])

    def cross_fit(train: Callable, examples: dict[Text, list], name: str) -> None:
        _cross_fit(partial(train, epochs=epochs, seed=seed), examples, unfinished / name)

    cross_fit(train_identity, identity_examples(gold, epochs, seed), IDENTITY)
    training = [text for text in gold if not text.has_only_cast]
    cross_fit(train_resolver, {t: list(resolver_examples(t, gold[t])) for t in training}, RESOLVER)
    train_jobs([*training, *held_out], unfinished)
    calibrated = partial(train_dialogue, held_out=held_out)
    cross_fit(calibrated, dialogue_examples(training, seed), DIALOGUE)
    train_confidence(held_out, unfinished)
    for folder, name in product(folds, (JOBS, CONFIDENCE)):
        shutil.copy(unfinished / name, folder)
    _report("held out", held_out)
    _report("cross-validated", [text for text in training if text.is_fiction])

    for name in (*_EARLIER, *NETWORKS, JOBS, CONFIDENCE):
        (unfinished / name).replace(output / name)
    shutil.rmtree(unfinished)
    use_models(output)


def _cross_fit(
    train: Callable[[list[T], Path], None], examples: dict[Text, list[T]], path: Path
) -> None:
    """The network to ship, and in each fold's folder one that has not seen the fold."""
    train([each for own in examples.values() for each in own], path)
    for fold in range(FOLDS):
        others = [each for text, own in examples.items() if text.fold != fold for each in own]
        if others:
            train(others, path.parent / str(fold) / path.name)
        else:
            shutil.copy(path, path.parent / str(fold))


def _report(title: str, texts: list[Text]) -> None:
    for name, figures in measure(texts).items():
        logger.info("%s, %s: %s", title, name, ", ".join(f"{k} {n}" for k, n in figures.items()))
