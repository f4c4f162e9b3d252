"""PDF with a text layer: one file, one document."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple

from ... import limits
from ...documents import Item
from ...errors import InputError, damaged
from ..input_stream import InputStream
from ..printed import made_whole

# PDFium puts a mark of its own in the place of a hyphen and the line end after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_HYPHENS = str.maketrans("\ufffe\x02", "--")
_SENTENCE_END = re.compile(r"[.!?:…—][\"'”’)]*$")


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    base: float


def read(stream: InputStream) -> Iterator[Item]:
    import pypdfium2

    pages, size = [], 0
    with damaged("PDF"), closing(pypdfium2.PdfDocument(io.BytesIO(stream.read_bytes()))) as pdf:
        for page in pdf:
            with closing(page):
                pages.append(_in_paragraphs(list(_lines(page.get_textpage()))))
            if (size := size + len(pages[-1])) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_large("the text", limits.DOCUMENT_CHARACTERS)
    if not (text := made_whole("\f".join(pages))):
        raise InputError("the PDF has no text layer; if it is a scan, run OCR on it first")
    yield stream.document(text)


def _lines(page: Any) -> Iterator[_Line]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    def box(at: int) -> tuple[float, ...]:
        index = FPDFText_GetCharIndexFromTextIndex(page, at)
        return page.get_charbox(max(index, 0), loose=True)

    whole, wide = page.get_text_range(), 0
    for found in _LINE.finditer(whole):
        text = found[0].rstrip()
        left, base, _, _ = box(found.start() + wide)
        wide += len(text.encode("utf-16-le", "replace")) // 2 - len(text)  # PDFium counts in UTF-16
        right = box(found.start() + wide + len(text) - 1)[2]
        yield _Line(text.translate(_HYPHENS), left, right, base)


def _in_paragraphs(lines: list[_Line]) -> str:
    """A blank line where the page has a gap, an indent, or a sentence that ends a short line."""
    if not lines:
        return ""
    steps = [a.base - b.base for a, b in pairwise(lines) if a.base > b.base and not _ends(a)]
    step = median_low(steps or [abs(a.base - b.base) for a, b in pairwise(lines)] or [0])
    letter = median_low((each.right - each.left) / len(each.text) for each in lines)

    def column(index: int) -> list[_Line]:
        line, near = lines[index], lines[max(index - 8, 0) : index + 9]
        return [line, *(e for e in near if e.left < line.right and line.left < e.right)]

    def is_indented(index: int) -> bool:
        return letter < lines[index].left - min(each.left for each in column(index)) < 12 * letter

    def is_short(index: int, next_word: str) -> bool:
        room = max(each.right for each in column(index)) - lines[index].right
        return room > (len(next_word) + 2) * letter

    parts = [lines[0].text]
    for index, (before, line) in enumerate(pairwise(lines)):
        starts = is_indented(index + 1) or (before.text[-1] in '"”' and line.text[0] in '"“')
        breaks = _ends(before) and (starts or is_short(index, line.text.split()[0]))
        gap = before.base - line.base > 1.3 * step
        parts += ["\n\n" if (gap or breaks) and not line.text[0].islower() else "\n", line.text]
    return "".join(parts) + ("\n\n" if _ends(lines[-1]) and is_short(len(lines) - 1, "") else "")


def _ends(line: _Line) -> bool:
    return bool(_SENTENCE_END.search(line.text))
