"""Paragraphs, whether lines are hard-wrapped or each line is one."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

# The ">" of a block quotation belongs to the margin.
_LINE = re.compile(r"[^\s\ufeff>](?:[^\r\n\f\x85\u2028\u2029]*\S)?")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\f\x85\u2028]")
_SENTENCE_END = re.compile(r"[.!?:…—-][\s\"'”’»_*)\]]*$")
# How a turn in a transcript or a chat starts.
_LABELLED = re.compile(
    r"(?:[\[(]?\d[\d:/., apmAPM-]+[\])]? ?)?(?:<[^\s<>]+>|\S+(?: \S+){0,2}:)(?: |$)"
)
_WIDEST_WRAP = 130
_NARROWEST_WRAP = 50
_NARROWEST_COLUMN = 25  # shorter lines are those of a title page or a list
_FEWEST_CUTS = 0.2  # the share of line ends that cut a sentence, in wrapped text
_FEWEST_BLANKS = 0.03  # the share of line ends with an empty line, where only those divide


class _Break(NamedTuple):
    """What lies on either side of a line end."""

    before: str
    gap: str
    after: str
    blank: bool  # there is an empty line between

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.before[-8:]))

    @property
    def starts_turn(self) -> bool:
        return bool(_LABELLED.match(self.after) and _LABELLED.match(self.before))

    @property
    def cuts_sentence(self) -> bool:
        if self.after[0].islower():
            return True
        full = len(self.before) >= _NARROWEST_WRAP and not self.ends_sentence
        return full and self.after[0].isalnum() and len(self.after) <= _WIDEST_WRAP


def split_paragraphs(text: str) -> list[tuple[int, int]]:
    """The offsets of each paragraph, without the white space around it."""
    lines = list(_LINE.finditer(text))
    breaks = [_break(a[0], text[a.end() : b.start()], b[0]) for a, b in pairwise(lines)]
    width = _wrap_width(breaks)
    blank_lines_divide = sum(each.blank for each in breaks) > _FEWEST_BLANKS * len(breaks)

    quoted = {each.after for each in breaks if ">" in each.gap}

    def divides(each: _Break) -> bool:
        if each.blank or each.starts_turn or ">" in each.gap or each.before in quoted:
            return True
        if each.after[0].islower():
            return False
        if not width or len(each.before) > _WIDEST_WRAP:
            return True
        if blank_lines_divide:
            return False
        next_word_fits = len(each.before) + len(each.after.split(None, 1)[0]) < 0.85 * width
        opens_speech = not each.after[0].isalnum() and not each.before[-1].isalnum()
        return each.ends_sentence and (next_word_fits or opens_speech or each.gap[-1] in " \t")

    paragraphs = [line.span() for line in lines[:1]]
    for each, line in zip(breaks, lines[1:], strict=True):
        if divides(each):
            paragraphs.append(line.span())
        else:
            paragraphs[-1] = paragraphs[-1][0], line.end()
    return paragraphs


def _break(before: str, gap: str, after: str) -> _Break:
    return _Break(before, gap, after, "\u2029" in gap or len(_LINE_END.findall(gap)) > 1)


def _wrap_width(breaks: list[_Break]) -> int:
    """The width at which lines are wrapped, or 0 if they are not."""
    single = [each for each in breaks if not each.blank]
    cut = [len(e.before) for e in single if len(e.before) <= _WIDEST_WRAP and e.cuts_sentence]
    # One line without a full stop may be a headline.
    is_sure = len(cut) > 1 or len(single) < len(breaks) or any(e.after[0].islower() for e in single)
    is_wrapped = max(cut, default=0) >= _NARROWEST_COLUMN and len(cut) >= _FEWEST_CUTS * len(single)
    return max(cut) if is_wrapped and is_sure else 0
