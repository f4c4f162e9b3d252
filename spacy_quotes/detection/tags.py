"""Speech tags: a cue with its source, such as "she said"."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

from ..english.speech import is_speech_verb
from ..english.words import word_table
from ..tagging.reading import Reading, Tag
from ..tagging.words import CLOSE, OPEN
from .pieces import SENTENCE_ENDS, Piece

Range = tuple[int, int]

_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they", "you")
_ENDS_SOURCE = (",", "(", "—", "who", "whose", "which")
_LONGEST_SOURCE = 8  # words, for a source that the tagger did not mark


@dataclass
class SpeechTag:
    cue: Range | None
    source: Range | None
    first: int  # the words of the tag itself; a shared source lies outside them
    stop: int


def find_tags(reading: Reading, pieces: list[Piece]) -> list[SpeechTag]:
    quoted = {n for p in pieces if p.type == "direct" for n in range(p.first, p.stop)}
    spans = [
        tag for tag in reading.attributions if tag.label != "content" and tag.first not in quoted
    ]
    sources = [
        tag for tag in spans if tag.label == "source" and reading.form(tag.first)[0].isalnum()
    ]
    starts = [source.first for source in sources]
    tags = []
    for cue in (tag for tag in spans if tag.label == "cue"):
        after = bisect_left(starts, cue.first)
        tags.append(_with_source(reading, cue, sources[max(after - 1, 0) : after + 1]))
    phrases = _phrase_ends(reading)
    taken = {n for tag in tags if tag.source for n in range(tag.first, tag.stop)}
    for piece in pieces:
        if piece.type == "direct" and piece.stop not in taken:
            tag = _plain_tag(reading, piece, phrases) or _signature(reading, piece, phrases)
            if tag and not taken.intersection(range(tag.first, tag.stop)):
                tags.append(tag)
    return sorted(tags, key=lambda tag: (tag.first, tag.source is None))


def sentence_breaks(reading: Reading, first: int, stop: int) -> int:
    """How many sentences start from word `first` to word `stop`, both included."""
    count = 0
    for index in range(max(first, 1), min(stop + 1, len(reading.sentences))):
        if reading.paragraphs[index] != reading.paragraphs[index - 1]:
            count += 1
        elif reading.form(index - 1) == CLOSE:
            count += reading.form(index - 2) == "." and not reading.form(index).islower()
        elif reading.form(index - 1) in SENTENCE_ENDS:
            starts = reading.sentences[index] != reading.sentences[index - 1]
            count += starts or reading.form(index) == OPEN
    return count


def _with_source(reading: Reading, cue: Tag, near: list[Tag]) -> SpeechTag:
    """The source just after an inverted cue, or else the last one before it in the sentence."""
    before = next((each for each in near if each.first < cue.first), None)
    after = next((each for each in near if each.first > cue.first), None)
    if before and (
        cue.first - before.stop > 80 or sentence_breaks(reading, before.stop, cue.first)
    ):
        before = None
    if after and (after.first - cue.stop > 6 or sentence_breaks(reading, cue.stop, after.first)):
        after = None
    adjacent = before and cue.first - before.stop <= 1
    source = (
        after if after and (not before or (after.first == cue.stop and not adjacent)) else before
    )
    if source is None:
        return SpeechTag(cue[:2], None, cue.first, cue.stop)
    shared = cue.first - source.stop > 3
    first = cue.first if shared else min(source.first, cue.first)
    return SpeechTag(cue[:2], _core(reading, source), first, max(source.stop, cue.stop))


def _core(reading: Reading, source: Tag) -> Range:
    """A source without its appositives and relative clauses."""
    for index in range(source.first + 1, source.stop):
        if reading.form(index) in _ENDS_SOURCE:
            has_head = any(role != "none" for role in reading.roles[source.first : index])
            if has_head and reading.roles[index - 1] != "none":
                return source.first, index
    return source.first, source.stop


def _phrase_ends(reading: Reading) -> dict[int, int]:
    """Where the name or description that starts at each word ends."""
    ends: dict[int, int] = {}
    for first, stop, label in sorted(reading.names + reading.descriptions, reverse=True):
        ends[first] = max(ends.get(first, 0), ends.get(stop, stop) if label == "title" else stop)
    return ends


def _phrase_at(reading: Reading, first: int, phrases: dict[int, int]) -> Range | None:
    start, word = first, reading.form(first).lower()
    if word in _SUBJECT_PRONOUNS:
        return first, first + 1
    if word in word_table("honorifics") and first not in phrases:
        start += 1 + (reading.form(first + 1) == ".")
    stop = phrases.get(start)
    return (first, stop) if stop and stop - first <= _LONGEST_SOURCE else None


def _plain_tag(reading: Reading, piece: Piece, phrases: dict[int, int]) -> SpeechTag | None:
    """Right after a quote that has not ended its sentence, any verb with a subject is a tag."""
    first = piece.stop + (reading.form(piece.stop) == ",")
    if first >= len(reading.sentences) or sentence_breaks(reading, piece.stop, first):
        return None
    after_comma = "," in (reading.form(piece.stop - 2), reading.form(piece.stop))

    def is_cue(word: str) -> bool:
        return word.islower() and (is_speech_verb(word) or (after_comma and word.endswith("ed")))

    source = _phrase_at(reading, first, phrases)
    if source and is_cue(reading.form(source[1])):
        return SpeechTag((source[1], source[1] + 1), source, first, source[1] + 1)
    for start in (first + 1, first + 2):  # an adjective may come first: "said poor Tom"
        verb = reading.form(first)
        if (is_cue(verb) or verb == "thought") and (source := _phrase_at(reading, start, phrases)):
            if start == first + 1 or reading.roles[source[1] - 1] == "subject":
                return SpeechTag((first, first + 1), source, first, source[1])
    return None


def _signature(reading: Reading, piece: Piece, phrases: dict[int, int]) -> SpeechTag | None:
    """A dash and a name after a finished quote."""
    finished = reading.form(piece.stop - 1) == CLOSE and reading.form(piece.stop - 2) != ","
    if not finished or reading.form(piece.stop) not in ("—", "-", "~"):
        return None
    source = _phrase_at(reading, piece.stop + 1, phrases)
    if source is None or not reading.form(source[1] - 1).istitle() or source[1] - source[0] < 1:
        return None
    ends_line = reading.paragraphs[source[1] : source[1] + 1] != [reading.paragraphs[source[0]]]
    is_pronoun = reading.form(source[0]).lower() in _SUBJECT_PRONOUNS
    if not is_pronoun and (
        ends_line or reading.form(source[1]) in (",", "(", ".", "of", "in", "on")
    ):
        return SpeechTag(None, source, piece.stop, source[1])
    return None
