"""Speech tags: a cue with its source, such as "she said"."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

from ..english.speech import is_speech_verb
from ..english.words import word_set, word_table
from ..tagging.reading import Reading, Tag
from ..tagging.words import CLOSE
from .pieces import Piece
from .sentences import sentence_breaks

Range = tuple[int, int]

RELATIVE_PRONOUNS = ("who", "which", "that", "whom")
_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they", "you")
_ENDS_SOURCE = (",", "(", "—", "who", "whose", "which")
_LONGEST_SOURCE = 8  # words, for a source that the tagger did not mark
_LONGEST_CLAUSE = 80  # words from a source to its cue


@dataclass
class SpeechTag:
    cue: Range | None
    source: Range | None
    first: int  # the words of the tag itself; a shared source lies outside them
    stop: int


class TagFinder:
    """The tagger's cues and sources, and plain tags that it missed."""

    def __init__(self, reading: Reading, pieces: list[Piece]) -> None:
        self._reading = reading
        self._direct = [piece for piece in pieces if piece.type == "direct"]
        self._content = {n for piece in pieces for n in range(piece.first, piece.stop)}
        cues = (range(tag.first, tag.stop) for tag in reading.attributions if tag.label == "cue")
        self._taken = self._content.union(*cues)
        self._phrase_ends: dict[int, int] = {}
        for first, stop, label in sorted(reading.names + reading.descriptions, reverse=True):
            stop = self._phrase_ends.get(stop, stop) if label == "title" else stop
            self._phrase_ends[first] = max(self._phrase_ends.get(first, 0), stop)

    def tags(self) -> list[SpeechTag]:
        reading = self._reading
        spans = [tag for tag in reading.attributions if tag.first not in self._content]
        sources = [t for t in spans if t.label == "source" and reading.form(t.first)[0].isalnum()]
        starts = [source.first for source in sources]
        tags = []
        for cue in (tag for tag in spans if tag.label == "cue"):
            after = bisect_left(starts, cue.first)
            tags.append(self._with_source(cue, sources[max(after - 3, 0) : after + 1]))
        taken = {n for tag in tags if tag.source for n in range(tag.first, tag.stop)}
        for piece in (piece for piece in self._direct if not piece.label):
            for find in (self._tag_after, self._signature, self._tag_before):
                if (tag := find(piece)) and taken.isdisjoint(range(tag.first, tag.stop)):
                    tags.append(tag)
                    taken.update(range(tag.first, tag.stop))
        kept = [tag for tag in tags if tag.source or tag.first not in taken]
        return sorted(kept, key=lambda tag: tag.first)

    def subject_before(self, index: int) -> Range | None:
        """The person or organization just before a verb, or else the sentence's first subject."""
        reading, first = self._reading, index
        stop = index - reading.form(index - 1).endswith("ly")
        for start in range(max(stop - _LONGEST_SOURCE, 0), stop):
            phrase = None if start in self._content else self._phrase_at(start)
            if phrase and phrase[1] == stop and reading.roles[stop - 1] == "subject":
                return phrase
        while (
            index - first < _LONGEST_CLAUSE and first and not sentence_breaks(reading, first, first)
        ):
            first -= 1
        for start in range(first, index):
            phrase = None if start in self._content else self._phrase_at(start)
            if phrase and phrase[1] <= index and reading.roles[phrase[1] - 1] == "subject":
                return phrase
        return None

    def _with_source(self, cue: Tag, near: list[Tag]) -> SpeechTag:
        """The source just after an inverted cue, or else the one before it in the sentence."""
        reading = self._reading
        before = [
            each
            for each in near
            if 0 <= cue.first - each.stop <= _LONGEST_CLAUSE
            and not sentence_breaks(reading, each.stop, cue.first)
            # "Ann, who chairs the board, said": the relative pronoun belongs to its own verb.
            and (cue.first - each.stop <= 3 or reading.form(each.first) not in RELATIVE_PRONOUNS)
        ]
        after = next((each for each in near if 0 <= each.first - cue.stop <= 6), None)
        if after and sentence_breaks(reading, cue.stop, after.first):
            after = None
        adjacent = before and cue.first - before[-1].stop <= 1
        if after and (not before or (after.first == cue.stop and not adjacent)):
            return SpeechTag(cue[:2], self._core(after), cue.first, after.stop)
        if not before:
            return SpeechTag(cue[:2], self.subject_before(cue.first), cue.first, cue.stop)
        word, previous = reading.form(cue.first), reading.form(cue.first - 1)
        if previous == "and" or (previous == "," and word.endswith("ing") and not adjacent):
            # The verb shares the main clause's subject, whoever was mentioned since.
            if (subject := self.subject_before(cue.first)) and subject[1] <= before[0].first:
                return SpeechTag(cue[:2], subject, cue.first, cue.stop)
            before = before[:1]
        source = before[-1]
        first = source.first if cue.first - source.stop <= 3 else cue.first
        return SpeechTag(cue[:2], self._core(source), first, cue.stop)

    def _core(self, source: Tag) -> Range:
        """A source without its appositives and relative clauses."""
        reading = self._reading
        for index in range(source.first + 1, source.stop):
            if reading.form(index) in _ENDS_SOURCE and reading.roles[index - 1] != "none":
                return source.first, index
        whole = self._phrase_ends.get(source.first, 0)  # the tagger may have stopped short
        stops_short = whole > source.stop and self._taken.isdisjoint(range(source.stop, whole))
        return source.first, whole if stops_short else source.stop

    def _phrase_at(self, first: int) -> Range | None:
        start, word = first, self._reading.form(first).lower()
        if word in _SUBJECT_PRONOUNS:
            return first, first + 1
        if word in word_table("honorifics"):
            name = first + 1 + (self._reading.form(first + 1) == ".")
            start = name if name in self._phrase_ends else first
        stop = self._phrase_ends.get(start)
        return (first, stop) if stop and stop - first <= _LONGEST_SOURCE else None

    def _tag_after(self, piece: Piece) -> SpeechTag | None:
        """Right after a quote that has not ended its sentence, any verb with a subject is a tag."""
        reading = self._reading
        first = piece.stop + (reading.form(piece.stop) in (",", "—"))
        if first >= len(reading.sentences) or sentence_breaks(reading, piece.stop, first):
            return None
        after_comma = "," in (reading.form(piece.stop - 2), reading.form(piece.stop))

        def cue_end(verb: int, sure: bool) -> int | None:
            word = reading.form(verb)
            if f"{word}_{reading.form(verb + 1)}" in word_set("phrasal_cues"):
                return verb + 2
            any_verb = word == "thought" or (sure and after_comma and word.endswith("ed"))
            return verb + 1 if word.islower() and (is_speech_verb(word) or any_verb) else None

        if source := self._phrase_at(first):
            for verb in range(source[1], source[1] + 3):  # "she at last went on"
                if stop := cue_end(verb, sure=verb == source[1]):
                    return SpeechTag((verb, stop), source, first, stop)
                if not reading.form(verb).islower() or reading.roles[verb] in ("subject", "object"):
                    break
        elif stop := cue_end(first, sure=True):
            source = self._phrase_at(stop)
            if not source and (later := self._phrase_at(stop + 1)):  # "said poor Tom"
                source = later if reading.roles[later[1] - 1] == "subject" else None
            if source:
                return SpeechTag((first, stop), source, first, source[1])
        return None

    def _tag_before(self, piece: Piece) -> SpeechTag | None:
        """A speech verb in the clause that leads into a quote."""
        reading, pause = self._reading, piece.first - 1
        if reading.form(pause) not in (",", ":", "—"):
            return None
        for verb in range(pause - 1, max(pause - 12, 0), -1):
            if verb in self._content or sentence_breaks(reading, verb + 1, verb + 1):
                break
            word = reading.form(verb)
            if reading.roles[verb] == "none" and (is_speech_verb(word) or word == "thought"):
                source = self.subject_before(verb)
                return source and SpeechTag((verb, verb + 1), source, verb, verb + 1)
        return None

    def _signature(self, piece: Piece) -> SpeechTag | None:
        """A dash and a name after a finished quote."""
        reading, first = self._reading, piece.stop + 1
        finished = reading.form(piece.stop - 1) == CLOSE and reading.form(piece.stop - 2) != ","
        if not finished or reading.form(piece.stop) not in ("—", "-", "~"):
            return None
        stop = first
        while stop - first < _LONGEST_SOURCE and self._continues_name(first, stop):
            stop += 1
        ends_line = (
            not reading.form(stop) or reading.paragraphs[stop] != reading.paragraphs[stop - 1]
        )
        is_name = stop - first > 1 or reading.name_at(first)
        if (
            stop > first
            and is_name
            and (ends_line or reading.form(stop) in (",", "(", ".", "of", "in", "on"))
        ):
            return SpeechTag(None, (first, stop), piece.stop, stop)
        return None

    def _continues_name(self, first: int, index: int) -> bool:
        reading, form = self._reading, self._reading.form(index)
        if not form or reading.paragraphs[index] != reading.paragraphs[first]:
            return False
        if form in (".", "-", "'") and index > first:
            return reading.form(index + 1).istitle() and (
                form != "." or len(reading.form(index - 1)) <= 4
            )
        return form[0].isupper() or bool(reading.name_at(index))
