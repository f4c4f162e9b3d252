"""Where a record's chapters start."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..results.labels import Offsets
from ..results.wording import words
from .documents import Chapter, Record

_WORD_NUMBER = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|fifth"
    "|twelfth|thir|fif|eigh|nin|twen|for)(?:teen|ty|tie)?(?:th|h)?(?:-[a-z]+)?"
)
_ROMAN = "(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_BARE = re.compile(rf"(?:{_ROMAN}|\d{{1,3}})\.?")
_HEADING = re.compile(
    rf"""[#*_\s]*(?:
        (?:Chapter|CHAPTER|Stave|STAVE|Letter|LETTER)\s+(?i:the\s+)?(?i:\d+|{_ROMAN}|{_WORD_NUMBER})\b
            (?:\s*[.:—–-].*|\s+[^a-z\s].*)?
      | {_BARE.pattern}
      | (?i:prologue|epilogue)(?:\s*[.:—–-].*)?
    )[*_\s]*""",
    re.X | re.S,
)
_LONGEST_HEADING = 300  # characters, as an old novel may sum a chapter up in its title


def chapters(record: Record, paragraphs: Sequence[Offsets]) -> list[Chapter]:
    """Those that the reader found, or else those that the text's headings show."""
    if known := record.get("chapters"):
        return [Chapter(each["title"], each["start"]) for each in known]
    text = record["text"]
    found = {
        number: Chapter(" ".join(text[start:end].split()).strip("#*_ "), start)
        for number, (start, end) in enumerate(paragraphs)
        if end - start <= _LONGEST_HEADING and _HEADING.fullmatch(text, start, end)
    }
    # Beside "Chapter IV", a bare number is that of a section or a page.
    if any(words(each.title or "")[0] == "chapter" for each in found.values()):
        found = {n: each for n, each in found.items() if not _BARE.fullmatch(each.title or "")}
    return [chapter for place, chapter in found.items() if not _is_listed(place, found)]


def _is_listed(place: int, found: dict[int, Chapter]) -> bool:
    """In a table of contents, headings follow each other. The first chapter may come next."""
    if place + 1 in found:
        return True
    first = place
    while first - 1 in found:
        first -= 1
    opening, own = (words(found[each].title or "")[:2] for each in (first, place))
    return place - first > 1 and own != opening
