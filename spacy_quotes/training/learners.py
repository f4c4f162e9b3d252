"""Fits the shipped weights of the `rule`, `binary` and `crf` methods."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.training import Example

from .. import factories  # noqa: F401  (registers the components in a source checkout too)
from ..corpora.gold import read_docs
from ..evaluation.study.excerpts import excerpts, with_speakers
from ..papers.methods.learners.binary import BinaryMethod
from ..papers.methods.learners.crf import CrfMethod
from ..papers.methods.learners.examples import label
from ..papers.methods.rule import RuleMethod
from ..pipeline import stages_before_attributor
from ..weights import use_models

TOKENS_PER_FILE = 80_000


def train_learners(corpus: Path, output: Path) -> None:
    """Fit on the DocBins in CORPUS, and write three JSON files to OUTPUT.

    The quotes and chains are the default pipeline's own, so its other models come first.
    """
    use_models(output)
    nlp = spacy.blank("en")
    nlp.max_length = sys.maxsize
    stages = [nlp.add_pipe(name) for name in stages_before_attributor()]
    documents = label(_examples(nlp, corpus), stages)
    if not documents:
        raise ValueError(f"{corpus} has no DocBin with quotes and their speakers.")
    for method in (RuleMethod(), BinaryMethod(), CrfMethod()):
        method.fit(documents)
        text = json.dumps(method.fitted, ensure_ascii=False, separators=(",", ":"))
        (output / method.file).write_text(text + "\n", "utf8")


def _examples(nlp: Language, folder: Path) -> Iterator[Example]:
    for path in sorted(folder.glob("*.spacy")):
        for doc in excerpts(with_speakers(read_docs(path)), TOKENS_PER_FILE):
            yield Example(nlp.make_doc(doc.text), doc)
