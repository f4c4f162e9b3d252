"""A dash and a name after a finished quote, as under an epigraph or an embedded post."""

from __future__ import annotations

from ..tagging.reading import Reading
from ..tagging.words import CLOSE
from .narration import LONGEST_SOURCE
from .pieces import Piece, Range

_LONGEST_ABBREVIATION = 4  # letters
_AFTER_SIGNATURE = (",", "(", ".", "of", "in", "on")


def signature(reading: Reading, piece: Piece) -> Range | None:
    first = piece.stop + 1
    if reading.form(piece.stop) not in ("—", "-", "~"):
        return None
    if reading.form(piece.stop - 1) != CLOSE or reading.form(piece.stop - 2) == ",":
        return None
    line = reading.words.forms[first : first + 2 * LONGEST_SOURCE]
    handle = next((n for n in range(len(line)) if line[n : n + 2] == ["(", "@"]), None)
    if handle is not None:  # an account's name may be anything
        words = [first + n for n in range(handle) if line[n][0].isalnum()] or [first + handle + 2]
        while len(words) > 2 and reading.form(words[-1]).isupper():  # "MP"
            del words[-1]
        name = next(filter(None, map(reading.name_at, words)), None)
        is_person = name and name.label == "person" and name.stop - name.first > 1
        return name.first if name and is_person else words[0], words[-1] + 1
    stop = first
    while stop - first < LONGEST_SOURCE and _continues_name(reading, first, stop):
        stop += 1
    is_name = stop - first > 1 or (stop > first and reading.name_at(first))
    ends_line = not reading.form(stop) or reading.paragraphs[stop] != reading.paragraphs[stop - 1]
    return (
        (first, stop) if is_name and (ends_line or reading.form(stop) in _AFTER_SIGNATURE) else None
    )


def _continues_name(reading: Reading, first: int, index: int) -> bool:
    form = reading.form(index)
    if not form or reading.paragraphs[index] != reading.paragraphs[first]:
        return False
    if form in (".", "-", "'") and index > first:
        is_full_stop = form == "." and len(reading.form(index - 1)) > _LONGEST_ABBREVIATION
        return reading.form(index + 1).istitle() and not is_full_stop
    return form[0].isupper() or bool(reading.name_at(index))
