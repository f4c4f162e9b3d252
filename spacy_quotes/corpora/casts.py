"""Novels of LitBank's train split with model-labelled casts, which say which names are one."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..results.storage import SpeakerData, write_quotes
from .gold import ASSETS, gold_doc
from .labelling.sheet import sections
from .raw_texts import read_text

CASTS = "casts.spacy"
_LENGTH = 400_000  # characters of each novel that the casts cover
_NARRATOR = "I"


def read(root: Path, assets: Path = ASSETS) -> Iterator[Doc]:
    for name, lines in sections((assets / "casts.txt").read_text("utf8")):
        cast = [_character(line.split("; ")) for line in lines.strip().splitlines()]
        doc = gold_doc(novel_text(root, name), id=name, genre="fiction", complete=[])
        doc._.characters = cast
        write_quotes(doc, [], [SpeakerData(each["name"], aliases=each["aliases"]) for each in cast])
        yield doc


def novel_text(root: Path, name: str) -> str:
    return read_text(root, "litbank", name)[:_LENGTH]


def _character(names: list[str]) -> dict:
    aliases = [name for name in names if name != _NARRATOR] or ["Narrator"]
    return {"name": aliases[0], "aliases": aliases, "narrator": _NARRATOR in names}
