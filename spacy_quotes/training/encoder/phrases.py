"""Names, descriptions and roles as the encoder should label them, read off the teacher's parse.

A description runs from the start of its noun phrase to its head. A name leaves out honorifics.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ...english.words import word_set, word_table
from ...results.labels import Offsets, read_labels
from ...results.storage import MENTIONS, QuoteData, read_speakers

_ROLES = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "dobj": "object",
    "dative": "object",
    "pobj": "oblique",
    "poss": "possessor",
    "appos": "appositive",
}
_ENTITY_KINDS = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "other",
    "LOC": "other",
    "FAC": "other",
}
_MODIFIERS = {"det", "amod", "compound", "nmod", "poss", "nummod"}
_IN_NAMES = word_set("particles") | {"-", "’", "'"}


class Phrase(NamedTuple):
    head: str  # "name" or "description"
    offsets: Offsets
    kind: str | None  # "O" where there is no such phrase, and None where that is not known


def role(token: Token) -> str | None:
    if token.pos_ not in ("NOUN", "PROPN", "PRON") or token.dep_ in ("compound", "nmod", "amod"):
        return None
    while token.dep_ == "conj":
        token = token.head
    return _ROLES.get(token.dep_, "other")


def head_end(parsed: Doc, offsets: Offsets) -> int | None:
    span = span_at(parsed, offsets)
    return _offsets(parsed[(head := _head(span).i) : head + 1])[1] if span else None


def speaker_within(parsed: Doc, source: Offsets, names: list[Offsets]) -> Offsets:
    """The words of a source that say who it is: one of the speaker's names, or else its head."""
    inside = [name for name in names if source[0] <= name[0] and name[1] <= source[1]]
    span = span_at(parsed, source)
    if inside or not span:
        return min(inside, default=source)
    head = _head(span)
    renaming = [t for t in head.rights if t.dep_ == "appos" and t.ent_type_ == "PERSON"]
    head = next((token for token in renaming if token in span), head)
    return _offsets(parsed[head.i : head.i + 1])


def from_gold(gold: Doc, parsed: Doc) -> list[Phrase]:
    phrases = []
    for mention in sorted(read_labels(gold, MENTIONS), key=lambda each: each.end - each.start):
        kind, form = mention.name.split()
        span = span_at(parsed, mention.offsets)
        if span is None or form == "pronoun":
            continue
        head = _head(span)
        if form == "name" and head.text[0].isupper():
            name = _name_around(head, span) if kind == "person" else _without_article(span)
            phrases += _named(name, kind)
        elif kind != "other" and not any(
            child.dep_ == "conj" for child in head.children if child in span
        ):
            phrases.append(Phrase("description", _offsets(parsed[span.start : head.i + 1]), kind))
    return phrases


def from_teacher(gold: Doc, parsed: Doc, quotes: list[QuoteData]) -> list[Phrase]:
    """Later phrases win, so the teacher's come first and those that gold labels imply come last."""
    cast = [span for offsets, _ in cast_names(gold, parsed) if (span := span_at(parsed, offsets))]
    people = [span for span in parsed.ents if span.label_ == "PERSON" and len(span) > 1]
    person_words = {
        t.text for span in people + cast for t in span if t.text.istitle() and not _is_title(t)
    }
    phrases = [
        Phrase("name", _offsets(parsed[token.i : token.i + 1]), None)
        for token in parsed
        if token.pos_ == "PROPN" and not token.ent_type_ and not _is_title(token)
    ]
    phrases += [phrase for token in parsed if (phrase := _description(token))]
    if not cast:
        for entity in parsed.ents:
            name, kind = _without_article(entity), _ENTITY_KINDS.get(entity.label_)
            if kind or (len(name) == 1 and name.text in person_words):
                phrases += _named(name, "person" if name.text in person_words else str(kind))
    else:  # the teacher knows news, and takes many characters for firms and places
        phrases += [
            Phrase("name", _offsets(e), None) for e in parsed.ents if e.label_ in _ENTITY_KINDS
        ]
        for span in [e for e in parsed.ents if e.label_ == "PERSON" and e[0].is_title] + cast:
            phrases += _named(_name_around(_head(span), span.sent), "person")
        phrases += _speaking_descriptions(parsed, quotes)
    return phrases


def cast_names(gold: Doc, parsed: Doc) -> Iterator[tuple[Offsets, int]]:
    """Where the names of a cast occur, with the index of each one's speaker."""
    if not gold._.characters:
        return
    index_of = {
        alias: index
        for index, speaker in enumerate(read_speakers(gold))
        for alias in (speaker.name, *speaker.aliases)
        if alias.split()[0] not in ("The", "A", "An", "My")
        and alias.lower() not in word_table("honorifics")
    }
    aliases = sorted(index_of, key=len, reverse=True)
    pattern = "|".join(re.escape(alias).replace(r"\ ", r"\s") for alias in aliases)
    for match in re.finditer(rf"\b(?:{pattern})\b", parsed.text):
        if (index := index_of.get(match[0])) is not None:
            yield match.span(), index


def _speaking_descriptions(parsed: Doc, quotes: list[QuoteData]) -> Iterator[Phrase]:
    """Whatever speaks in a story is a person, be it a voice or a rabbit."""
    for quote in quotes:
        span = span_at(parsed, quote.source) if quote.source else None
        if span and len(span) > 1 and span[0].tag_ in ("DT", "PRP$") and span[-1].is_alpha:
            yield Phrase("description", _offsets(parsed[span.start : span.root.i + 1]), "person")


def _description(token: Token) -> Phrase | None:
    if not role(token) or token.pos_ == "PRON" or token.ent_type_ in _ENTITY_KINDS:
        return None
    lemma = token.lemma_.lower()
    kind = "organization" if lemma in word_set("organization_nouns") else None
    if lemma in ("source", "people") or (not kind and _is_person_noun(token)):
        kind = "person"
    return (
        Phrase("description", _offsets(token.doc[_left_edge(token) : token.i + 1]), kind)
        if kind
        else None
    )


def _named(name: Span, kind: str) -> list[Phrase]:
    """A name and, for a person, the title before it."""
    if not len(name):
        return []
    if kind != "person":
        return [Phrase("name", _offsets(name), kind)]
    doc, start = name.doc, name.start
    while start < name.end - 1 and (_is_title(doc[start]) or doc[start].is_punct):
        start += 1
    phrases = [Phrase("name", _offsets(doc[start : name.end]), kind)]
    end = start - (start > 1 and doc[start - 1].text == ".")
    if end and _is_title(title := doc[end - 1]) and not _is_honorific(title):
        first = min(_left_edge(title), _left_edge(doc[name.end - 1]))
        phrases.append(Phrase("description", _offsets(doc[first:start]), "title"))
    return phrases


def _is_honorific(token: Token) -> bool:
    return token.lower_.rstrip(".") in word_table("honorifics").keys() - {"m"}


def _is_person_noun(token: Token) -> bool:
    lemma = token.lemma_.lower()
    return lemma in word_set("person_nouns") or lemma in word_table("gendered_nouns")


def _is_title(token: Token) -> bool:
    word = token.lower_.rstrip(".")
    if (
        _is_honorific(token)
        or word in word_table("role_abbreviations")
        or word in word_set("title_nouns")
    ):
        return True
    return (
        _is_person_noun(token)
        and token.ent_type_ != "PERSON"
        and word not in word_table("given_names")
    )


def _left_edge(token: Token) -> int:
    edges = [child.left_edge.i for child in token.lefts if child.dep_ in _MODIFIERS]
    edge = max(min(edges, default=token.i), token.i - 10)
    while edge < token.i and (token.doc[edge].is_punct or token.doc[edge].is_space):
        edge += 1
    return edge


def _head(span: Span) -> Token:
    """The span's root or, in a name, its last word."""
    head = span.root
    while head.is_title and head.i + 1 < span.end and head.nbor().is_title:
        head = head.nbor()
    return head


def _name_around(head: Token, within: Span) -> Span:
    doc, start = head.doc, head.i

    def continues(token: Token) -> bool:
        return token.lower_ in _IN_NAMES or (token.text[0].isupper() and token.pos_ == "PROPN")

    while start > within.start and continues(doc[start - 1]) and not _is_title(doc[start - 1]):
        start -= 1
    while start < head.i and not doc[start].is_alpha and len(doc[start]) == 1:
        start += 1
    return doc[start : head.i + 1]


def _without_article(span: Span) -> Span:
    words = [
        token.i for token in span if token.tag_ != "POS" and not (token.is_space or token.is_quote)
    ]
    words = words[1:] if len(words) > 1 and span.doc[words[0]].lower_ == "the" else words
    return span.doc[words[0] : words[-1] + 1] if words else span[:0]


def span_at(parsed: Doc, offsets: Offsets) -> Span | None:
    return parsed.char_span(*offsets, alignment_mode="expand") or None


def _offsets(span: Span) -> Offsets:
    """Without a full stop that the teacher's tokeniser left on the last word."""
    last = span[-1].text
    return span.start_char, span.end_char - (len(last) > 5 and last.endswith("."))
