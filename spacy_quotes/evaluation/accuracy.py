"""Scores a pipeline on gold DocBins, from raw text to speaker."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from wasabi import msg

from ..corpora.gold import read_docs
from ..results.storage import read_chains
from ..weights import use_models
from .coref_scores import CorefTally
from .quote_scores import Scores, Tally, results

_COREF_SCORES = ("coref_conll", "coref_named_pronouns", "coref_honorific_clashes")


def evaluate(
    corpus: Path,
    output: Path,
    config: Path = Path("configs/default.cfg"),
    models: Path | None = None,
    threshold: float | None = None,
) -> None:
    """Score each DocBin in CORPUS, and again with the cast where its Docs have one."""
    if models and models.is_dir():
        use_models(models)
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(config), auto_fill=True)
    for _, component in nlp.pipeline:
        if threshold is not None and hasattr(component, "threshold"):
            component.threshold = threshold
    runs = {}
    for path in sorted(corpus.glob("*.spacy")) if corpus.is_dir() else [corpus]:
        docs = list(read_docs(path))
        uses_cast = {path.stem: False}
        if any(doc._.characters for doc in docs):
            uses_cast[f"{path.stem} with cast"] = True
        for name, with_cast in uses_cast.items():
            runs[name] = _percentages(score(nlp, docs, with_cast))
            msg.table(runs[name], header=(name, ""), divider=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, runs)


def score(nlp: Language, docs: Iterable[Doc], with_cast: bool = False) -> Scores:
    nlp.max_length = sys.maxsize
    quotes, chains = Tally(), CorefTally()
    for gold in docs:
        doc = nlp.make_doc(gold.text)
        doc._.characters = gold._.characters if with_cast else None
        doc = nlp(doc)
        quotes.add(gold, results(doc))
        chains.add(gold, read_chains(doc))
    coref = chains.scores()
    return (
        quotes.quote_scores()
        | quotes.speaker_scores()
        | {name: coref[name] for name in _COREF_SCORES}
    )


def _percentages(scores: Scores) -> dict[str, float]:
    return {name: round(100 * value, 1) for name, value in scores.items() if value is not None}
