"""Rules for plain speech tags beside direct speech, which the tagger sometimes misses."""

from __future__ import annotations

from ..english.speech import is_speech_verb
from ..english.words import word_set
from ..tagging.reading import Reading
from ..tagging.words import CLOSE
from .narration import LONGEST_SOURCE, Narration
from .pieces import Piece
from .tags import SpeechTag

_LONGEST_LEAD_IN = 12  # words from a verb to the quote that it introduces
_LONGEST_ABBREVIATION = 4  # letters
_AFTER_SIGNATURE = (",", "(", ".", "of", "in", "on")


def with_missed_tags(
    narration: Narration, pieces: list[Piece], found: list[SpeechTag]
) -> list[SpeechTag]:
    """All the tags, in order. A rule's tag replaces only one that lacks a source."""
    tags = list(found)
    taken = {n for tag in found if tag.source for n in tag.words}
    for piece in pieces:
        if piece.type != "direct" or piece.label:
            continue
        for rule in (_tag_after, _signature, _tag_before):
            if (tag := rule(narration, piece)) and taken.isdisjoint(tag.words):
                tags.append(tag)
                taken.update(tag.words)
    kept = [tag for tag in tags if tag.source or tag.first not in taken]
    return sorted(kept, key=lambda tag: tag.first)


def _tag_after(narration: Narration, piece: Piece) -> SpeechTag | None:
    """Right after a quote that has not ended its sentence, any verb with a subject is a tag."""
    reading = narration.reading
    first = piece.stop + (reading.form(piece.stop) in (",", "—"))
    if not reading.form(first) or narration.sentences.breaks(piece.stop, first):
        return None
    after_comma = "," in (reading.form(piece.stop - 2), reading.form(piece.stop))
    if source := narration.phrase_at(first):
        for verb in range(source[1], source[1] + 3):  # "she at last went on"
            if stop := _cue_end(reading, verb, any_verb=after_comma and verb == source[1]):
                return SpeechTag((verb, stop), source, first, stop)
            if not reading.form(verb).islower() or reading.roles[verb] in ("subject", "object"):
                break
    elif stop := _cue_end(reading, first, any_verb=after_comma):
        source = narration.phrase_at(stop) or narration.subject_at(stop + 1)  # "said poor Tom"
        return source and SpeechTag((first, stop), source, first, source[1])
    return None


def _cue_end(reading: Reading, verb: int, *, any_verb: bool) -> int | None:
    word = reading.form(verb)
    if f"{word}_{reading.form(verb + 1)}" in word_set("phrasal_cues"):
        return verb + 2
    is_cue = _introduces_quote(word) or (any_verb and word.endswith("ed"))
    return verb + 1 if is_cue and word.islower() else None


def _introduces_quote(word: str) -> bool:
    return is_speech_verb(word) or word == "thought"


def _tag_before(narration: Narration, piece: Piece) -> SpeechTag | None:
    """A speech verb in the clause that leads into a quote."""
    reading, pause = narration.reading, piece.first - 1
    if reading.form(pause) not in (",", ":", "—"):
        return None
    earliest = max(piece.first - _LONGEST_LEAD_IN, narration.sentences.start_of(pause), 1)
    for verb in reversed(range(earliest, pause)):
        if verb in narration.content:
            break
        if reading.roles[verb] == "none" and _introduces_quote(reading.form(verb)):
            source = narration.subject_before(verb)
            return source and SpeechTag((verb, verb + 1), source, verb, verb + 1)
    return None


def _signature(narration: Narration, piece: Piece) -> SpeechTag | None:
    """A dash and a name after a finished quote."""
    reading, first = narration.reading, piece.stop + 1
    if reading.form(piece.stop) not in ("—", "-", "~"):
        return None
    if reading.form(piece.stop - 1) != CLOSE or reading.form(piece.stop - 2) == ",":
        return None
    stop = first
    while stop - first < LONGEST_SOURCE and _continues_name(reading, first, stop):
        stop += 1
    is_name = stop - first > 1 or (stop > first and reading.name_at(first))
    ends_line = not reading.form(stop) or reading.paragraphs[stop] != reading.paragraphs[stop - 1]
    if is_name and (ends_line or reading.form(stop) in _AFTER_SIGNATURE):
        return SpeechTag(None, (first, stop), piece.stop, stop)
    return None


def _continues_name(reading: Reading, first: int, index: int) -> bool:
    form = reading.form(index)
    if not form or reading.paragraphs[index] != reading.paragraphs[first]:
        return False
    if form in (".", "-", "'") and index > first:
        is_full_stop = form == "." and len(reading.form(index - 1)) > _LONGEST_ABBREVIATION
        return reading.form(index + 1).istitle() and not is_full_stop
    return form[0].isupper() or bool(reading.name_at(index))
