"""Parses the training texts with a spaCy pipeline, which teaches what the corpora do not label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from ...corpora.casts import CASTS
from ...corpora.gold import read_docs, write_docs
from ...corpora.passages import PASSAGES, SCENES
from ...layout import Layout
from ..held_out import is_held_out

UNPARSED = PASSAGES, SCENES, CASTS  # they say only who is who
_BLOCK_CHARACTERS = 3_000


def teach(corpus: Path, output: Path, teacher: str, processes: int = 1) -> None:
    """Parse the DocBins in CORPUS, but for the texts that are held out.

    TEACHER is a pipeline's name or path. With "==VERSION" after it, no other version will do.
    """
    name, _, version = teacher.partition("==")
    nlp = spacy.load(name)
    if version and nlp.meta["version"] != version:
        raise ValueError(f"The teacher must be {teacher}, and {nlp.meta['version']} is installed.")
    for path in sorted(corpus.glob("*.spacy")):
        if path.name in UNPARSED:
            continue
        blocks = [list(_blocks(doc.text)) for doc in read_docs(path) if not is_held_out(doc)]
        texts = (block for each in blocks for block in each)
        parsed = nlp.pipe(texts, batch_size=16, n_process=processes)
        docs = (
            Doc.from_docs([next(parsed) for _ in each], ensure_whitespace=False, exclude=["tensor"])  # type: ignore[call-arg]
            for each in blocks
        )
        write_docs(docs, output / path.name)


def _blocks(text: str) -> Iterator[str]:
    """Runs of paragraphs that keep the text's offsets, without the wraps that mislead a parser."""
    block, position = "", 0
    for start, end in Layout(text).paragraphs:
        block += text[position:start] + re.sub(r"[\s_]", " ", text[start:end])
        position = end
        if len(block) > _BLOCK_CHARACTERS:
            yield block
            block = ""
    yield block or " "
