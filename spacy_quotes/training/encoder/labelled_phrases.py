"""Where a text's names, jobs and speakers are labelled, they overrule the teacher's phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator

from spacy.tokens import Doc

from ...corpora.labelling.finding import gap
from ...english.words import word_table
from ...results.labels import Label, read_labels
from ...results.storage import TAGS, read_quotes, read_speakers
from .phrases import Phrase, span_at, speaker_within

_HONORIFICS = re.compile(rf"(?i:(?:{'|'.join(word_table('honorifics'))})\.? +)+(?=\w)")
_WITHIN_TITLE = re.compile(r"(?:['’]s?|\.)? ")
_LONGEST_DESCRIPTION = 60  # characters


def corrected(taught: list[Phrase], gold: Doc, parsed: Doc) -> list[Phrase]:
    """Later phrases win."""
    text, tags = gold.text, read_labels(gold, TAGS)
    names = [tag for tag in tags if tag.name == "name"]
    jobs = [tag for tag in tags if tag.name != "name"]
    phrases = list(_uncontested(taught, names, jobs, gold.user_data["genre"] == "news"))
    phrases += _speaking_descriptions(gold, parsed, names)
    known = {phrase.offsets for phrase in phrases if phrase.head == "name" and phrase.kind}
    for job in jobs:
        span = span_at(parsed, job.offsets) if job.name == "employer" else None
        if (
            span
            and job.offsets not in known
            and not span.text.islower()
            and span.root.pos_ != "ADJ"
        ):
            phrases.append(Phrase("name", job.offsets, "organization"))
    for name in names:
        is_person = name.value == "person"
        phrases += (
            _titled(text, name, jobs) if is_person else [Phrase("name", name[:2], name.value)]
        )
    return phrases


def _uncontested(
    taught: list[Phrase], names: list[Label], jobs: list[Label], lists_everyone: bool
) -> Iterator[Phrase]:
    people = [tag.offsets for tag in names if tag.value == "person"]
    roles = [tag.offsets for tag in jobs if tag.name == "role"]
    for phrase in taught:
        is_name = phrase.head == "name"
        ruled = people + roles if is_name else people if phrase.kind == "title" else []
        if all(gap(phrase.offsets, each) >= 0 for each in ruled):
            is_doubtful = lists_everyone and is_name and phrase.kind == "person"
            yield phrase._replace(kind=None) if is_doubtful else phrase


def _speaking_descriptions(gold: Doc, parsed: Doc, names: list[Label]) -> Iterator[Phrase]:
    """ "The insurer" and "the Dane" are of the kind of the speaker whom they stand for."""
    speakers = read_speakers(gold)
    for quote in read_quotes(gold):
        if quote.source and quote.speaker is not None and speakers[quote.speaker].kind != "other":
            head = speaker_within(parsed, quote.source, [])
            span, offsets = span_at(parsed, head), (quote.source[0], head[1])
            kind, is_named = speakers[quote.speaker].kind, any(gap(head, n[:2]) < 2 for n in names)
            has_article = gold.text[slice(*offsets)].lower().startswith("the ")
            is_noun = span and span.root.pos_ != "PRON"
            is_short = offsets[1] - offsets[0] < _LONGEST_DESCRIPTION
            is_plain = span and (span.text.islower() or (has_article and kind == "person"))
            if is_noun and is_short and is_plain and not is_named:
                yield Phrase("description", offsets, kind)
                yield Phrase("name", head, "O")


def _titled(text: str, name: Label, jobs: list[Label]) -> list[Phrase]:
    """A name without its honorifics, and any role before it with the employer before that."""
    honorifics = _HONORIFICS.match(text, *name.offsets)
    phrases = [Phrase("name", (honorifics.end() if honorifics else name.start, name.end), "person")]
    start = name.start
    for job in sorted(jobs, reverse=True):
        may_be_title = job.name == "role" or start < name.start
        if may_be_title and job.end <= start and _WITHIN_TITLE.fullmatch(text, job.end, start):
            start = job.start
    title = text[start : name.start].strip(" .")
    if title and title.lower() not in word_table("honorifics"):
        phrases.append(Phrase("description", (start, name.start - 1), "title"))
    return phrases
