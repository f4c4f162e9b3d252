"""The Project Dialogism Novel Corpus: whole novels with speakers, tags, addressees and a cast.

A quote's `evidence` holds PDNC's type (explicit, anaphoric or implicit). Chains are partial: they
have the mentions inside quotes and the sources.
"""

from __future__ import annotations

import ast
import csv
import re
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..english.speech import is_speech_verb
from ..english.words import word_table
from ..results.labels import Label, Offsets, write_labels
from ..results.storage import TAGS, QuoteData, SpeakerData, write_chains, write_quotes
from .gold import ASSETS, DIRECT_QUOTES, gold_doc, split_names

_NO_ONE = ("_group", "_unknowable")
_NARRATOR = "_narr"
_TAG_REACH = 250  # characters between a quote and its tag
_AFTER_SOURCE = {"to", "in", "with", "at", "as", "again", "and", "after", "from", "on", "who"}
_BEFORE_VERB = {"had", "would", "then", "was", "could", "only", "now", "at", "has", "thus", "soon"}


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
    if tag := _find_tag(text, pieces, row["referringExpression"]):
        quote.cues, quote.sources = _split_tag(tag)
    return quote


def _find_tag(text: str, pieces: list[Offsets], expression: str) -> list[re.Match]:
    """The words of a referring expression, which PDNC gives without offsets or punctuation."""
    words = re.findall(r"\w+", expression)
    if not words or expression == "nan":
        return []
    pattern = re.compile(r"\b" + r"\W+".join(words) + r"\b", re.IGNORECASE)
    start, end = max(pieces[0][0] - _TAG_REACH, 0), pieces[-1][1] + _TAG_REACH

    def distance(match: re.Match) -> int:
        gaps = [text[b : match.start()] for _, b in pieces if b <= match.start()][-1:]
        gaps += [text[match.end() : a] for a, _ in pieces if a >= match.end()][:1]
        inside = any(a <= match.start() < b for a, b in pieces)
        return _TAG_REACH if inside else min(len(g) + 60 * g.count("\n\n") for g in gaps or [text])

    best = min(pattern.finditer(text, start, end), key=distance, default=None)
    if best is None or distance(best) >= _TAG_REACH:
        return []
    return list(re.compile(r"\w+(?:['-]\w+)*").finditer(text, *best.span()))


def _split_tag(words: list[re.Match]) -> tuple[list[Offsets], list[Offsets]]:
    """The cue and the source of "said the old man" or "she had asked", if the tag is so plain."""

    def offsets(run: list[re.Match]) -> list[Offsets]:
        return [(run[0].start(), run[-1].end())]

    def is_verb(word: str) -> bool:
        return word.islower() and (is_speech_verb(word) or word.endswith("ed"))

    def source(run: list[re.Match], stops: set[str]) -> list[re.Match]:
        if run and run[0][0].lower() in word_table("pronouns") and run[0][0] not in _POSSESSIVES:
            return run[:1]
        ends = (n for n, w in enumerate(run) if w[0] in stops or _is_adverb(w[0]))
        return run[: next(ends, len(run))]

    verbs = [n for n, word in enumerate(words) if is_verb(word[0])]
    verb = next((n for n in verbs if is_speech_verb(words[n][0])), verbs[-1] if verbs else None)
    if verb is None:
        return [], []
    end = verb + 1
    if end < len(words) and words[end][0] in ("on", "out", "in") and (verb or end + 1 < len(words)):
        end += words[verb][0] in ("went", "put", "broke", "burst", "called", "cried", "chimed")
    run = source(words[:verb], _BEFORE_VERB) if verb else source(words[end:], _AFTER_SOURCE)
    if not 0 < len(run) <= 6:
        return [], []
    return offsets(words[verb:end]), offsets(run)


_POSSESSIVES = ("his", "her", "my", "their", "our", "His", "Her", "My", "Their", "Our")


def _is_adverb(word: str) -> bool:
    return word.islower() and word.endswith("ly") and word not in ("elderly", "family")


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
