"""The Project Dialogism Novel Corpus: whole novels with speakers, tags, addressees and a cast.

A quote's `evidence` holds PDNC's type (explicit, anaphoric or implicit). It has an `addressee` only
if it has just one. Chains are partial: they have the mentions inside quotes and the sources.
"""

from __future__ import annotations

import ast
import csv
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..english.words import word_table
from ..results.labels import Label, Offsets, write_labels
from ..results.storage import TAGS, QuoteData, SpeakerData, write_chains, write_quotes
from .gold import ASSETS, DIRECT_QUOTES, gold_doc, split_names
from .pdnc_tags import find_tag, split_tag

_NO_ONE = ("_group", "_unknowable")
_NARRATOR = "_narr"


def read(root: Path, split: str, assets: Path = ASSETS) -> Iterator[Doc]:
    for name in split_names("pdnc", split, assets):
        yield _novel(root / "pdnc" / "data" / name)


def _novel(folder: Path) -> Doc:
    text = (folder / "novel_text.txt").read_text("utf8")
    rows = _table(folder / "character_info.csv")
    cast = [_character(row) for row in rows if row["Main Name"] not in _NO_ONE]
    index_of = {alias: n for n, each in enumerate(cast) for alias in each["aliases"]}
    index_of |= {each["name"]: n for n, each in enumerate(cast)}
    index_of.update((_NARRATOR, n) for n, each in enumerate(cast) if each["narrator"])
    speakers = [SpeakerData(each["name"], aliases=each["aliases"]) for each in cast]
    quotes, vocatives = [], []
    for row in _table(folder / "quotation_info.csv"):
        if row["speaker"] not in (*index_of, *_NO_ONE):
            index_of[row["speaker"]] = len(speakers)
            speakers.append(SpeakerData(row["speaker"]))
        quote = _quote(text, row, index_of.get(row["speaker"]))
        addressees = ast.literal_eval(row["addressees"])
        quote.addressee = index_of.get(addressees[0]) if len(addressees) == 1 else None
        quotes.append(quote)
        if quote.speaker is not None:
            speakers[quote.speaker].mentions += quote.sources
        for (start, end), name in _mentions(row):
            if name in index_of:
                speakers[index_of[name]].mentions.append((start, end))
            if name in row["addressees"] and text[start:end].lower() not in word_table("pronouns"):
                vocatives.append(Label(start, end, "vocative"))
    for speaker in speakers:
        speaker.mentions = sorted(set(speaker.mentions))
    doc = gold_doc(text, id=folder.name, genre="fiction", complete=[DIRECT_QUOTES])
    doc._.characters = cast
    write_quotes(doc, sorted(quotes, key=lambda quote: quote.start), speakers)
    write_chains(doc, ([Label(*offsets) for offsets in each.mentions] for each in speakers))
    write_labels(doc, {TAGS: vocatives})
    return doc


def _character(row: dict[str, str]) -> dict:
    aliases = ast.literal_eval(row["Aliases"])
    return {
        "name": row["Main Name"].replace(_NARRATOR, "Narrator"),
        "aliases": sorted(alias for alias in aliases if not alias.startswith("_")),
        "gender": {"F": "female", "M": "male"}.get(row["Gender"]),
        "narrator": _NARRATOR in aliases,
    }


def _quote(text: str, row: dict[str, str], speaker: int | None) -> QuoteData:
    pieces = [(start, end) for start, end in ast.literal_eval(row["quoteByteSpans"])]
    quote = QuoteData("direct", pieces, speaker=speaker, evidence=row["quoteType"].lower())
    if tag := find_tag(text, pieces, row["referringExpression"]):
        quote.cues, quote.sources = split_tag(tag)
    return quote


def _mentions(row: dict[str, str]) -> Iterator[tuple[Offsets, str]]:
    """The mentions of single characters inside a quote."""
    spans, entities = map(ast.literal_eval, (row["mentionSpansList"], row["mentionEntitiesList"]))
    for piece_spans, piece_entities in zip(spans, entities, strict=False):
        for (start, end), names in zip(piece_spans, piece_entities, strict=False):
            if len(names) == 1 and start < end:
                yield (start, end), names[0]


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf8", newline="") as file:
        return list(csv.DictReader(file))
