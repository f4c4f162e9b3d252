"""Trains the models that follow the encoder, each on what the ones before it really predict."""

from __future__ import annotations

import logging
import shutil
from pathlib import Path

import torch

from ..attribution.confidence import MODEL as CONFIDENCE
from ..attribution.jobs.finding import MODEL as JOBS
from ..detection.choosing import MODEL as DETECTOR
from ..weights import ENCODER, NETWORKS, RESOLVER, VOCABULARY, Models, use_models
from .confidence import train_confidence
from .dialogue.train import train_dialogue
from .entities import GoldEntities
from .held_out import FOLDS
from .identity import train_identity
from .jobs import train_jobs
from .ranking.train import describe, train_resolver
from .texts import Text, labelled_texts
from .yardstick import measure, named_pronouns

logger = logging.getLogger(__name__)

_EARLIER = ENCODER, VOCABULARY, DETECTOR  # copied, so that the folder outlives the shipped ones


def train_stages(
    corpus: Path, output: Path, epochs: int = 8, tune: bool = False, limit: int = 0, seed: int = 0
) -> None:
    """Train on the DocBins in CORPUS, with the encoder in OUTPUT or else the shipped one.

    The held-out texts calibrate the result and are scored. Whole novels are too few to spare, so
    they are held out only with --tune.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    # The networks only work together, so none reaches OUTPUT before all are trained.
    unfinished = output / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    use_models(unfinished)
    for name in _EARLIER:
        shutil.copyfile(Models(output).path(name), unfinished / name)

    texts = labelled_texts(corpus, output / "readings", limit)
    held_out = [text for text in texts if text.held_out and (tune or not text.is_from_novel)]
    training = {text: GoldEntities(text) for text in texts if text not in held_out}
    if not training:
        raise ValueError(f"{corpus} has no DocBin with speakers or chains.")
    train_identity(training, unfinished, epochs, seed)
    training = {text: gold for text, gold in training.items() if not text.has_only_cast}
    _train_resolvers(training, unfinished, epochs, seed)
    logger.info("named pronouns, cross-validated: %s", named_pronouns(training))
    train_jobs([*training, *held_out], unfinished)
    train_dialogue(list(training), held_out, unfinished, epochs, seed)
    train_confidence(held_out, unfinished)
    for name, figures in measure(held_out).items():
        logger.info("%s: %s", name, ", ".join(f"{key} {n}" for key, n in figures.items()))

    for name in (*_EARLIER, *NETWORKS, JOBS, CONFIDENCE):
        (unfinished / name).replace(output / name)
    shutil.rmtree(unfinished)
    use_models(output)


def _train_resolvers(texts: dict[Text, GoldEntities], output: Path, epochs: int, seed: int) -> None:
    """The one to ship, and one without each fold.

    A resolver is surer and righter on its own training texts than it ever is in use. So the later
    stages learn from the one that has not seen a text's author.
    """
    examples = {text: list(describe(text, gold)) for text, gold in texts.items()}
    train_resolver(examples, output / RESOLVER, epochs, seed)
    for fold in range(FOLDS):
        others = {text: own for text, own in examples.items() if text.fold != fold}
        if any(others.values()):
            train_resolver(others, output / (name := f"{fold}-{RESOLVER}"), epochs, seed)
            for text in texts.keys() - others.keys():
                text.resolver = name
