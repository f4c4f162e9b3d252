"""PolNeAR: news with source, cue and content. It marks topics and beliefs as well as speech.

In the train split, model labels sort those out.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..results.labels import Offsets
from ..results.storage import QuoteData, SpeakerData, write_quotes
from .gold import ASSETS, ATTRIBUTIONS, OPTIONAL, gold_doc

_ALL_IN_MARKS = re.compile(r'\s*["“][^"“”]*["”]?[\s,.]*')


def read(root: Path, split: str, assets: Path = ASSETS) -> Iterator[Doc]:
    """An article that several people annotated is read from its first file by name."""
    labelled = srsly.read_jsonl(assets / "polnear-speakers" / f"{split}.jsonl")
    speakers_of = {record["id"]: record["speakers"] for record in labelled}
    sorts = {r["id"]: r for r in srsly.read_jsonl(assets / "labels" / "polnear.jsonl")}
    folder = root / "polnear" / "data" / split
    for path in sorted((folder / "text").glob("*.txt")):
        text = path.read_bytes().decode("utf8")
        quotes = _quotes(text, min((folder / "attributions").glob(f"{path.stem}_????.ann")))
        if sort := sorts.get(path.stem):
            quotes = [quote for quote in quotes if quote.start not in sort["other"]]
            for quote in quotes:
                quote.evidence = OPTIONAL if quote.start in sort["optional"] else ""
        speakers = [_speaker(fields) for fields in speakers_of.get(path.stem, [])]
        index_at = {start: n for n, each in enumerate(speakers) for start, _ in each.mentions}
        for quote in quotes:
            quote.speaker = index_at.get(quote.source[0]) if quote.source else None
        doc = gold_doc(text, id=path.stem, genre="news", complete=[ATTRIBUTIONS])
        write_quotes(doc, quotes, speakers)
        yield doc


def _speaker(fields: dict) -> SpeakerData:
    """Sources that are documents, polls and the like share one speaker of the kind "other"."""
    named = fields["kind"] in ("person", "organization")
    kind = "person" if fields["kind"] == "unnamed" else fields["kind"]
    mentions = [(start, end) for start, end in fields["sources"]]
    return SpeakerData(fields["name"] or "", named, kind, mentions=mentions)


def _quotes(text: str, path: Path) -> list[QuoteData]:
    # A brat entry's text may run over a line break; the lines after it have no tab.
    rows = [line.split("\t") for line in path.read_text("utf8").split("\n") if "\t" in line]
    spans = {row[0]: _offsets(row[1]) for row in rows if row[0].startswith("T")}
    quotes = []
    for row in rows:
        if row[0].startswith("E"):
            roles: dict[str, list[Offsets]] = {"Content": [], "Cue": [], "Source": []}
            for argument in row[1].split():
                role, _, key = argument.partition(":")
                roles.get(role.rstrip("0123456789"), []).extend(spans[key])
            content, cues, sources = map(sorted, roles.values())
            if content:
                quotes.append(QuoteData(_type(text, content), content, cues, sources))
    return sorted(quotes, key=lambda quote: quote.start)


def _offsets(entry: str) -> list[Offsets]:
    pairs = (part.split() for part in entry.partition(" ")[2].split(";"))
    return [(int(start), int(end)) for start, end in pairs]


def _type(text: str, content: list[Offsets]) -> str:
    pieces = [text[start:end] for start, end in content]
    if all(map(_ALL_IN_MARKS.fullmatch, pieces)):
        return "direct"
    return "mixed" if any(mark in piece for piece in pieces for mark in '"“”') else "indirect"
