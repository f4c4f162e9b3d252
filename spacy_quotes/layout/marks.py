"""Pairs quotation marks. Each paragraph starts afresh, so a stray mark cannot spoil the next."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..english.words import word_set

DOUBLE = r"``|''(?!')|‘‘|’’|[\"“”„‟＂]"
GUILLEMET = r"[«»「」『』]"
SINGLE = r"['‘’‚`‹›]"
_MARK = re.compile(
    r"(?=[\"“”„‟＂«»「」『』'‘’‚`‹›])"  # any glyph; it makes the search five times as fast
    rf"(?:(?P<double>{DOUBLE})|(?P<guillemet>{GUILLEMET})"
    rf"|(?P<single>(?<![^\W_]){SINGLE}|{SINGLE}(?![^\W_])))"  # not within a word
)
_OPENING_GLYPHS = ("“", "„", "‟", "``", "‘‘", "«", "「", "『", "‘", "‚", "`", "‹")
_CLOSING_GLYPHS = ("”", "''", "’’", "»", "」", "』", "›")
_FEET_AND_INCHES = re.compile(r"\d ?['’′] ?\d{1,2}(\.\d+|½)?$")
_DIALOGUE_DASH = re.compile(r"(?:[—―–]|--?)\s*(?=[^\W\d_]|(?<=\s)\d|\.\.\.|…)")
_WORD = re.compile(r"\w+")
_PAUSES = ",.!?;:…—–-"
_LOOKAHEAD = 40  # marks; keeps a paragraph of thousands of them linear
_LONGEST_HEADING = 80  # characters
_LONGEST_RUN_ON = 12  # paragraphs that a quote may cross without reopening


class Stretch(NamedTuple):
    """Words in outermost marks. `before` and `after` take in the marks, where there are any."""

    before: int
    start: int
    end: int
    after: int
    style: str  # double, single, guillemet, dash or block
    closed: bool


class _Mark(NamedTuple):
    start: int
    end: int
    style: str
    direction: int  # 1 opens, -1 closes, 0 could do either


def pair_marks(text: str, paragraphs: list[tuple[int, int]]) -> list[Stretch]:
    """The marked stretches of a text, in order."""
    marks = [list(_marks(text, start, end)) for start, end in paragraphs]
    found: list[list[Stretch]] = []
    open_until, style = -1, ""  # the paragraph that closes a quote which was left open
    for index, (start, end) in enumerate(paragraphs):
        own, stretches = marks[index], []
        if index < open_until:
            stretches, own = [_stretch(text, start, start, end, end, style, False)], []
        elif index == open_until:
            last = next(mark for mark in own if _may_end(text, mark, style))
            stretches = [_stretch(text, start, start, last.start, last.end, style, True)]
            own = own[own.index(last) + 1 :]
        elif own and _lacks_opening(text, own, paragraphs[max(index - 1, 0)], index):
            stretches = [_stretch(text, start, start, own[0].start, own[0].end, own[0].style, True)]
            own = own[1:]
        stretches += _pair(text, own, start, end)
        if index >= open_until and stretches and _is_left_open(stretches[-1], end):
            style = stretches[-1].style
            open_until = _late_close(text, marks, index, style)
        found.append(stretches)
    _add_dash_dialogue(text, paragraphs, found)
    return [each for stretches in found for each in stretches if each.start < each.end]


def _marks(text: str, start: int, end: int) -> Iterator[_Mark]:
    for match in _MARK.finditer(text, start, end):
        left, right = match.span()
        before = text[left - 1] if left > start else " "
        after = text[right] if right < end else " "
        if before.isdigit() and _FEET_AND_INCHES.search(text[max(left - 10, start) : left]):
            continue
        style = str(match.lastgroup)
        direction = _direction(match[0], before, after)
        if left == start and style != "guillemet":
            direction = 1
        elif right == end:
            direction = -1
        if style == "single" and direction >= 0 and _is_elision(text, left, right):
            continue
        yield _Mark(left, right, style, direction)


def _direction(glyph: str, before: str, after: str) -> int:
    """The neighbours decide before the glyph does, because curly marks are often set wrongly."""
    can_open = not after.isspace() and after not in ",;:!?)]"
    can_close = not before.isspace() and before not in "([="
    if can_open != can_close:
        return 1 if can_open else -1
    if glyph in _OPENING_GLYPHS or glyph in _CLOSING_GLYPHS:
        return 1 if glyph in _OPENING_GLYPHS else -1
    if can_open and (before.isalnum() or not (after.isalnum() or after in "_*[(")):
        return -1
    return 1 if can_open and before in ",:" and after.isupper() else 0


def _is_elision(text: str, left: int, right: int) -> bool:
    """Whether a mark stands for what is left out, as in 'tis and the '90s."""
    word = _WORD.match(text, right)
    if word is None:
        return False
    if text[left] == "’" or word[0] in word_set("elisions"):
        return True
    lead = text[max(left - 2, 0) : left].rsplit("\n")[-1].strip()
    opens_sentence = not lead or lead[-1] in ":.!?"
    is_short_year = word[0][0].isdigit() and len(word[0].rstrip("s")) == 2
    return is_short_year and (word[0].endswith("s") or not opens_sentence)


def _lacks_opening(text: str, marks: list[_Mark], previous: tuple[int, int], index: int) -> bool:
    """Printers leave out the mark before the large initial that follows a heading."""
    first, *ahead = (mark for mark in marks if mark.style == marks[0].style)
    closes = first.direction < 0 and text[first.start - 1] in _PAUSES
    if not closes or _opens(text, first, ahead):
        return False
    heading = text[slice(*previous)] if previous[1] - previous[0] < _LONGEST_HEADING else "."
    return index == 0 or heading.isupper() or heading[-1] not in ".!?:\"”’'"


def _pair(text: str, marks: list[_Mark], start: int, end: int) -> list[Stretch]:
    stretches: list[Stretch] = []
    index = 0
    while index < len(marks):
        mark = marks[index]
        index += 1
        if stretches and mark.start < stretches[-1].after:
            continue
        ahead = [each for each in marks[index : index + _LOOKAHEAD] if each.style == mark.style]
        if not _opens(text, mark, ahead):
            if stretches and _closed_at_inches(text, stretches[-1], mark):
                stretches[-1] = stretches[-1]._replace(end=mark.start, after=mark.end)
            continue
        find_closer = _single_closer if mark.style == "single" else _double_closer
        if closer := find_closer(text, ahead):
            bounds = mark.start, mark.end, closer.start, closer.end
            stretches.append(_stretch(text, *bounds, mark.style, True))
        elif mark.style != "single" or _introduces_speech(text, mark, start):
            stop = next((each.start for each in ahead if each.direction > 0), end)
            stretches.append(_stretch(text, mark.start, mark.end, stop, stop, mark.style, False))
    return stretches


def _opens(text: str, mark: _Mark, ahead: list[_Mark]) -> bool:
    if mark.direction >= 0:
        return mark.direction > 0 or mark.style != "single" or text[mark.end].isupper()
    # A misplaced space, as in: He said," It is late."
    follows_tag = mark.style == "double" and text[mark.start - 1] in ",:"
    closed_next = bool(ahead) and ahead[0].direction < 0
    return follows_tag and closed_next and text[mark.end : mark.end + 2].strip().isupper()


def _double_closer(text: str, ahead: list[_Mark]) -> _Mark | None:
    depth = 1
    for mark in ahead:
        depth += mark.direction or -1
        if depth == 0:
            return mark
    if not ahead:
        return None
    # A misplaced space, as in: "It is late, "he said.
    mark = ahead[0]
    is_misplaced = text[mark.start - 2] in ",.!?" and text[mark.end : mark.end + 1].islower()
    return mark if is_misplaced else None


def _single_closer(text: str, ahead: list[_Mark]) -> _Mark | None:
    """A mark after punctuation surely closes; one after a letter may be an apostrophe."""
    doubtful: list[_Mark] = []
    # A quote within the quote, in the same marks: 'He shouted, 'Run!' and we ran,'
    while len(ahead) > 2 and [mark.direction for mark in ahead[:3]] == [1, -1, -1]:
        if text[ahead[2].start - 1] not in _PAUSES:
            break
        ahead = ahead[2:]
    for mark in ahead:
        if mark.direction > 0:
            if doubtful:
                break
        elif text[mark.start - 1].isalnum():
            doubtful.append(mark)
        elif not text[mark.start - 1].isspace() or mark.direction < 0:
            return mark
    # In "the boys' hats" and "goin' home" it is likelier an apostrophe.
    plain = [mark for mark in doubtful if not text.endswith(("s", "in"), 0, mark.start)]
    return next(iter(plain or doubtful), None)


def _introduces_speech(text: str, mark: _Mark, paragraph_start: int) -> bool:
    lead = text[max(mark.start - 3, paragraph_start) : mark.start].rstrip()
    return (not lead or lead[-1] in ":,.") and text[mark.end : mark.end + 1].isupper()


def _closed_at_inches(text: str, stretch: Stretch, stray: _Mark) -> bool:
    """Whether a stretch ended at a sign for inches, and a later mark is its real end."""
    same_style = stretch.style == stray.style and stretch.closed
    return same_style and text[stretch.end - 1].isdigit() and text[stray.start - 1] in _PAUSES


def _is_left_open(stretch: Stretch, paragraph_end: int) -> bool:
    return not stretch.closed and stretch.end == paragraph_end


def _late_close(text: str, marks: list[list[_Mark]], index: int, style: str) -> int:
    """The later paragraph that closes a quote with no mark reopening it on the way, or -1."""
    for later in range(index + 1, min(index + 1 + _LONGEST_RUN_ON, len(marks))):
        if first := next((mark for mark in marks[later] if _may_end(text, mark, style)), None):
            return later if first.direction < 0 and text[first.start - 1] in ".!?," else -1
    return -1


def _may_end(text: str, mark: _Mark, style: str) -> bool:
    is_apostrophe = style == "single" and text[mark.start - 1].isalnum()
    return mark.style == style and not is_apostrophe


def _add_dash_dialogue(
    text: str, paragraphs: list[tuple[int, int]], found: list[list[Stretch]]
) -> None:
    """Where speech has marks, a leading dash is a bullet or a signature instead."""
    dashes, in_list = {}, False
    for index, (start, end) in enumerate(paragraphs):
        dash = _DIALOGUE_DASH.match(text, start, end)
        if dash and not (in_list and dash[0].strip() == "-"):
            dashes[index] = dash
        in_list = text[end - 1] == ":" or bool(in_list and dash)
    others = (each for n, stretches in enumerate(found) if n not in dashes for each in stretches)
    marked = sum(text[each.end - 1] in _PAUSES for each in others)
    spoken = sum(text[paragraphs[index][1] - 1] in _PAUSES for index in dashes)
    if spoken > 2 * marked:
        for index, dash in dashes.items():
            end = paragraphs[index][1]
            found[index] = [Stretch(dash.start(), dash.end(), end, end, "dash", False)]


def _stretch(
    text: str, before: int, start: int, end: int, after: int, style: str, closed: bool
) -> Stretch:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return Stretch(before, start, end, after if closed else end, style, closed)
