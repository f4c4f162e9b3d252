"""Quotations that the layout sets off, with no marks: block quotations and embedded posts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from .marks import Stretch

# "— Name (@handle) 3 March 2025", in a paragraph of its own or at the end of the post's.
_SIGNATURE = re.compile(r"(?:[—―–]|(?<!\S)--?) ?[^\n—―–]{1,60} \(@[\w.@-]+\)[^\n]{0,40}$")
_DASH = re.compile(r"[—―–~]|--? ")
_ITEM = re.compile(r"[-–—*•·]|\(?\w{1,2}[.)] ")
_LEAD_IN = re.compile(r"[:,][—–-]*$")
_DEEPER = 2  # spaces


def with_blocks(
    text: str, paragraphs: list[tuple[int, int]], marked: list[Stretch]
) -> list[Stretch]:
    """The stretches in marks, and the blocks, which hide the marks inside them."""
    opened = {stretch.before for stretch in marked}
    spans = [span for span in _set_off(text, paragraphs) if span[0] not in opened]
    starts = {start for start, _ in spans}
    following = {end: start for (_, end), (start, _) in pairwise(paragraphs)}
    blocks = [
        Stretch(start, start, end, end, "block", following.get(end) not in starts)
        for start, end in spans
    ]
    stretches: list[Stretch] = []
    for stretch in sorted(marked + blocks):
        if not stretches or stretch.before >= stretches[-1].after:
            stretches.append(stretch)
    return stretches


def _set_off(text: str, paragraphs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    ends = [0, *(end for _, end in paragraphs)]
    margins = [text[ends[n] : start].rpartition("\n")[2] for n, (start, _) in enumerate(paragraphs)]
    signatures = [_signature(text, *paragraph) for paragraph in paragraphs]
    outer = None  # in an indented block, the indent of the paragraph that leads into it
    for index, (start, end) in enumerate(paragraphs):
        if outer is None and index and _LEAD_IN.search(text, ends[index] - 4, ends[index]):
            outer = _indent(margins[index - 1])
        if outer is not None and _indent(margins[index]) < outer + _DEEPER:
            outer = None
        is_prose = not _ITEM.match(text, start) and not text[end - 1].isalnum()
        is_marked = ">" in margins[index] and not _DASH.match(text, start)
        is_signed = (
            index + 1 < len(paragraphs) and signatures[index + 1] == paragraphs[index + 1][0]
        )
        if (signature := signatures[index]) is not None:
            if signature > start:
                yield start, start + len(text[start:signature].rstrip())
        elif is_signed or is_marked or (outer is not None and is_prose):
            yield start, end


def _signature(text: str, start: int, end: int) -> int | None:
    tail = max(start, end - 150)
    match = _SIGNATURE.search(text, tail, end) if "(@" in text[tail:end] else None
    return match.start() if match else None


def _indent(margin: str) -> int:
    return len(margin.expandtabs(4)) if margin.isspace() else 0
