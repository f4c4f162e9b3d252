"""Speech tags: a cue with its source, such as "she said". These are the ones the tagger found."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

from ..tagging.reading import Tag
from .narration import LONGEST_CLAUSE, Narration
from .pieces import Range

RELATIVE_PRONOUNS = ("who", "which", "that", "whom")
_ENDS_SOURCE = (",", "(", "—", "who", "whose", "which")
_CLOSE_BEFORE, _FARTHEST_AFTER = 3, 6  # words between a source and its cue


@dataclass
class SpeechTag:
    cue: Range | None
    source: Range | None
    first: int  # the words of the tag itself; a shared source lies outside them
    stop: int

    @property
    def words(self) -> range:
        return range(self.first, self.stop)


def find_tags(narration: Narration) -> list[SpeechTag]:
    """Each of the tagger's cues in the narration, with its source."""
    pairing = _Pairing(narration)
    return [pairing.with_source(cue) for cue in pairing.cues]


class _Pairing:
    def __init__(self, narration: Narration) -> None:
        self._narration = narration
        self._reading = reading = narration.reading
        cues = [span for span in reading.attributions if span.label == "cue"]
        self.cues = [cue for cue in cues if cue.first not in narration.content]
        self._in_cue = {n for cue in cues for n in range(cue.first, cue.stop)}
        self._sources = [
            span
            for span in reading.attributions
            if span.label == "source"
            and span.first not in narration.content
            and reading.form(span.first)[0].isalnum()
        ]
        self._source_starts = [source.first for source in self._sources]

    def with_source(self, cue: Tag) -> SpeechTag:
        """The source just after an inverted cue, or else the one before it in the sentence."""
        place = bisect_left(self._source_starts, cue.first)
        near = self._sources[max(place - 3, 0) : place + 1]
        before = [source for source in near if self._may_precede(source, cue)]
        after = next((source for source in near if self._may_follow(source, cue)), None)
        adjacent = bool(before) and cue.first - before[-1].stop <= 1
        if after and (not before or (after.first == cue.stop and not adjacent)):
            return SpeechTag(cue[:2], self._core(after), cue.first, after.stop)
        if not before:
            return SpeechTag(cue[:2], self._narration.subject_before(cue.first), *cue[:2])
        source = before[-1]
        word, previous = self._reading.form(cue.first), self._reading.form(cue.first - 1)
        if previous == "and" or (previous == "," and word.endswith("ing") and not adjacent):
            # The verb shares the main clause's subject, whoever was mentioned since.
            source, subject = before[0], self._narration.subject_before(cue.first)
            if subject and subject[1] <= source.first:
                return SpeechTag(cue[:2], subject, *cue[:2])
        first = source.first if cue.first - source.stop <= _CLOSE_BEFORE else cue.first
        return SpeechTag(cue[:2], self._core(source), first, cue.stop)

    def _may_precede(self, source: Tag, cue: Tag) -> bool:
        gap = cue.first - source.stop
        return (
            0 <= gap <= LONGEST_CLAUSE
            and not self._narration.sentences.breaks(source.stop, cue.first)
            # "Ann, who chairs the board, said": the relative pronoun belongs to its own verb.
            and (gap <= _CLOSE_BEFORE or self._reading.form(source.first) not in RELATIVE_PRONOUNS)
        )

    def _may_follow(self, source: Tag, cue: Tag) -> bool:
        is_near = 0 <= source.first - cue.stop <= _FARTHEST_AFTER
        return is_near and not self._narration.sentences.breaks(cue.stop, source.first)

    def _core(self, source: Tag) -> Range:
        """A source without its appositives and relative clauses."""
        reading, narration = self._reading, self._narration
        for index in range(source.first + 1, source.stop):
            if reading.form(index) in _ENDS_SOURCE and reading.roles[index - 1] != "none":
                return source.first, index
        # The tagger may have stopped short of the phrase's end.
        rest = range(source.stop, narration.phrase_ends.get(source.first, 0))
        is_free = narration.content.isdisjoint(rest) and self._in_cue.isdisjoint(rest)
        return source.first, rest.stop if rest and is_free else source.stop
