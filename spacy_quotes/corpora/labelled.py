"""The texts that a model labelled in full or wrote, by the instructions in docs/labelling.md."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..english.words import word_table
from ..layout import Layout
from ..results.labels import Label, Offsets, write_labels
from ..results.storage import TAGS, QuoteData, SpeakerData, write_chains, write_quotes
from .gold import ASSETS, ATTRIBUTIONS, OPTIONAL, SPEECH, gold_doc
from .labelling.sheet import Record, read_sheet
from .raw_texts import read_texts


def read(root: Path, corpus: str, assets: Path = ASSETS) -> Iterator[Doc]:
    texts = read_texts(root, corpus)
    for record in srsly.read_jsonl(assets / "labels" / f"{corpus}.jsonl"):
        yield _doc(texts[record["id"]][: record["end"]], genre_of(corpus, record["id"]), record)


def read_written(assets: Path = ASSETS) -> Iterator[Doc]:
    for path in sorted((assets / "written").glob("*.txt")):
        faults: list[str] = []
        records = list(read_sheet(path.read_text("utf8"), {}, faults))
        if faults:
            raise ValueError(f"{path}: {faults[0]}")
        for record in records:
            yield _doc(record["text"], genre_of("written", record["id"]), record)


def genre_of(corpus: str, name: str) -> str:
    is_fiction = corpus in ("pdnc", "litbank", "standardebooks") or name.startswith("fiction")
    return "fiction" if is_fiction else "news"


def _doc(text: str, genre: str, record: Record) -> Doc:
    """Its tags hold each name, and each role and employer with the offset of its holder's name."""
    doc = gold_doc(text, id=record["id"], genre=genre, complete=[ATTRIBUTIONS, SPEECH])
    layout, people = Layout(text), record["people"]
    speakers = [_speaker(text, person) for person in people]
    quotes = [_quote(layout, fields) for fields in record["quotes"]]
    tags = []
    for place, bearers in _names(text, speakers).items():
        tags.append(Label(*place, "name", speakers[min(bearers)].kind))
        if len(bearers) == 1:
            speakers[min(bearers)].mentions.append(place)
    for person, speaker in zip(people, speakers, strict=True):
        for field, label in (("role", "role"), ("organization", "employer")):
            if place := person.get(field):
                holders = speaker.mentions or [person["name"]]
                holder = min(holders, key=lambda at: abs(sum(at) - sum(place)))
                tags.append(Label(place[0], place[1], label, f"{holder[0]} {holder[1]}"))
    for quote in quotes:
        if quote.speaker is not None:
            speakers[quote.speaker].mentions += quote.sources
    for person, speaker in zip(people, speakers, strict=True):
        if person["kind"] == "unnamed" and genre == "fiction":  # who may speak with no tag
            speaker.mentions.append(tuple(person["name"]))
        speaker.mentions = sorted(set(speaker.mentions))
    if genre == "fiction":
        doc._.characters = [
            {"name": each.name, "aliases": each.aliases, "narrator": person["kind"] == "narrator"}
            for person, each in zip(people, speakers, strict=True)
            if each.named or person["kind"] == "narrator"
        ]
    write_quotes(doc, quotes, speakers)
    write_chains(doc, ([Label(*place) for place in each.mentions] for each in speakers))
    write_labels(doc, {TAGS: tags})
    return doc


def _speaker(text: str, person: Record) -> SpeakerData:
    def words(place: Offsets | None) -> str | None:
        return " ".join(text[slice(*place)].split()) if place else None

    return SpeakerData(
        words(person.get("name")) or "Narrator",
        "name" in person and person["kind"] not in ("unnamed", "other"),
        person["kind"] if person["kind"] in ("organization", "other") else "person",
        [str(words(alias)) for alias in person.get("aliases", [])],
        words(person.get("role")),
        organization=words(person.get("organization")),
    )


def _quote(layout: Layout, fields: Record) -> QuoteData:
    pieces = [(start, end) for start, end in fields["spans"]]
    cues, sources = ([tuple(fields[key])] if key in fields else [] for key in ("cue", "source"))
    in_marks = [layout.stretch_at(start) for start, _ in pieces]
    is_turn = not cues or layout.text[slice(*cues[0])] == ":"
    if is_turn or all(s and s.end >= end for s, (_, end) in zip(in_marks, pieces, strict=True)):
        type_ = "direct"
    elif any(start <= s.start < end for s in layout.stretches for start, end in pieces):
        type_ = "mixed"
    else:
        type_ = "indirect"
    evidence = OPTIONAL if fields.get("optional") else ""
    return QuoteData(type_, pieces, cues, sources, fields.get("speaker"), evidence=evidence)


def _names(text: str, speakers: list[SpeakerData]) -> dict[Offsets, set[int]]:
    """Where names stand, or the first or last words of a person's, with who may be meant."""
    whole, partial = defaultdict(set), defaultdict(set)
    for index, speaker in enumerate(speakers):
        for name in (speaker.name, *speaker.aliases) if speaker.named else ():
            words = name.split()
            if name == speaker.name or not words[0].islower():
                whole[name].add(index)
            if speaker.kind == "person" and words[0].lower() != "the":
                for part in (words[0], *(" ".join(words[n:]) for n in range(1, len(words)))):
                    if _may_stand_alone(part):
                        partial[part].add(index)
    bearers = partial | whole
    longest_first = sorted(bearers, key=len, reverse=True)
    pattern = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    found = {}
    for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text) if bearers else ():
        name, following = " ".join(match[0].split()), text[match.end() : match.end() + 2]
        if name in whole or not (following[:1] == " " and following.isupper()):
            found[match.span()] = bearers[name]
    return found


def _may_stand_alone(part: str) -> bool:
    bare = part.rstrip(".")
    is_honorific = bare.lower() in word_table("honorifics").keys() | {"jr", "sr"}
    return len(bare) > 1 and not part.islower() and not bare.isupper() and not is_honorific
