"""Novels of LitBank's train split with model-labelled casts, which say which names are one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..results.storage import SpeakerData, write_quotes
from .gold import ASSETS, gold_doc

CASTS = "casts.spacy"
_LENGTH = 400_000  # characters of each novel that the casts cover
_NARRATOR = "I"


def read(root: Path, assets: Path = ASSETS) -> Iterator[Doc]:
    sections = re.split(
        r"^=== (\S+)\n", (assets / "casts.txt").read_text("utf8"), flags=re.MULTILINE
    )
    for name, lines in zip(sections[1::2], sections[2::2], strict=True):
        cast = [_character(line.split("; ")) for line in lines.splitlines()]
        doc = gold_doc(novel_text(root, name), id=name, genre="fiction", complete=[])
        doc._.characters = cast
        write_quotes(doc, [], [SpeakerData(each["name"], aliases=each["aliases"]) for each in cast])
        yield doc


def novel_text(root: Path, name: str) -> str:
    return (root / "litbank" / "original" / f"{name}.txt").read_text("utf8")[:_LENGTH]


def _character(names: list[str]) -> dict:
    aliases = [name for name in names if name != _NARRATOR] or ["Narrator"]
    return {"name": aliases[0], "aliases": aliases, "narrator": _NARRATOR in names}
