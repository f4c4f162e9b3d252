"""Whole novels and stories with model-labelled casts and, in most, each quote's speaker."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..results.storage import QuoteData, SpeakerData, write_quotes
from .gold import ASSETS, gold_doc
from .labelling.sheet import sections
from .raw_texts import read_text, read_texts

CASTS = "casts.spacy"
NARRATOR = "I"
_LENGTH = 400_000  # characters of each novel that the labels cover

_Names = list[str]  # of one character; someone without a name has none


def read(root: Path, assets: Path = ASSETS) -> Iterator[Doc]:
    casts = {
        name: [line.split("; ") for line in lines.strip().splitlines()]
        for name, lines in sections((assets / "casts.txt").read_text("utf8"))
    }
    records = {record["id"]: record for record in srsly.read_jsonl(assets / "speakers.jsonl")}
    for name, text in story_texts(root, casts | records).items():
        record = records.get(name, {"speakers": [], "quotes": []})
        cast = casts.get(name) or list(filter(None, record["speakers"]))
        people = list(cast)
        numbers = [_number(names, people) for names in record["speakers"]]
        quotes = [QuoteData("direct", [(a, b)], speaker=numbers[n]) for a, b, n in record["quotes"]]
        doc = gold_doc(text, id=name, genre="fiction", complete=[])
        doc._.characters = list(map(_character, cast))
        write_quotes(doc, quotes, list(map(_speaker, people)))
        yield doc


def story_texts(root: Path, names: Iterable[str]) -> dict[str, str]:
    """An id in Standard Ebooks has a slash, and any other is one of LitBank's novels."""
    names = list(names)
    ebooks = read_texts(root, "standardebooks") if any("/" in name for name in names) else {}
    if unknown := [name for name in names if "/" in name and name not in ebooks]:
        raise ValueError(f"{root / 'standardebooks'} has no story {unknown[0]}.")
    return {name: ebooks.get(name) or read_text(root, "litbank", name)[:_LENGTH] for name in names}


def _number(names: _Names, people: list[_Names]) -> int:
    """A speaker's place among the people, who gain anyone whom the cast leaves out."""
    bearers = [n for n, known in enumerate(people) if names and names[0] in known]
    if not bearers:
        people.append(names)
    return min(bearers, key=lambda n: people[n].index(names[0]), default=len(people) - 1)


def _character(names: _Names) -> dict:
    aliases = [name for name in names if name != NARRATOR] or ["Narrator"]
    return {"name": aliases[0], "aliases": aliases, "narrator": NARRATOR in names}


def _speaker(names: _Names) -> SpeakerData:
    if not names:
        return SpeakerData("Unnamed", named=False)
    character = _character(names)
    return SpeakerData(character["name"], aliases=character["aliases"])
