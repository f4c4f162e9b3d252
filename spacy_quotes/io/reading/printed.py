"""Text as it comes off printed pages, made whole across line-end hyphens and page breaks."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache

from ...layout.paragraphs import split_paragraphs
from ...weights import SHIPPED, VOCABULARY

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SPLIT_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)([-\xad‐])[ \t]*\r?\n[ \t]*([^\W\d_]+)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PREFIXES = {
    *("all", "co", "ex", "far", "ill", "low", "mid", "new", "non", "old", "pre", "pro"),
    *("one", "two", "six", "ten"),
}
_ENDINGS = {"able", "ably", "ally", "ed", "er", "ers", "es", "ing", "ly", "less", "ness", "ship"}
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–— ]*", re.I)
_PROSE = re.compile(r"^[a-z]|[\"“”]|[.!?,:;’-]$|^(?i:chapter|part|book)\b")
_FINISHED = re.compile(r"[.!?:…—][\"'”’)]*$")
_MARGIN = 3  # lines at the top or the foot of a page
_FULL_LINE = 30  # characters
_LINES_A_SPLIT = 100  # a book that was typed has the odd hyphen at a line's end too


def looks_printed(text: str) -> bool:
    splits = sum(found[3][0].islower() for found in _SPLIT_WORD.finditer(text))
    if splits * _LINES_A_SPLIT > text.count("\n") or _LIGATURE.search(text):
        return True
    return len(_furniture(_lines(text))) * _LINES_A_SPLIT > text.count("\n")


def made_whole(text: str) -> str:
    """A form feed ends a page. The result has each paragraph on one line."""
    lines = _lines(_LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))
    furniture, kept, at_break = _furniture(lines), [""], False
    for number, line in enumerate(lines):
        if number in furniture or line == "\f":
            at_break = True
        elif line.strip() and at_break:
            had_gap = not kept[-1]
            while kept and not kept[-1]:
                kept.pop()
            goes_on = kept and (line.lstrip()[0].islower() or _is_cut(kept[-1]) or not had_gap)
            kept += [line] if goes_on else ["", line]
            at_break = False
        elif line.strip() or not at_break or lines[number - 1] == "\f":
            kept.append(line.rstrip())
    text = "\n".join(kept)
    words = set(_WORD.findall(text.casefold()))
    paragraphs = (text[start:end] for start, end in _paragraphs(text))
    mended = (_SPLIT_WORD.sub(lambda found: _joined(found, words), each) for each in paragraphs)
    return "\n\n".join(" ".join(re.sub(r"(?<=\S[-—])\n", "", each).split()) for each in mended)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", re.sub(r"(?:\r?\n)?\f(?:\r?\n)?", "\n\f\n", text))


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """As the pipeline would divide them, but never inside a word."""
    start = None
    for first, end in split_paragraphs(text):
        start = first if start is None else start
        if not _SPLIT_WORD.search(text[max(end - 2, 0) : end + 3]):
            yield start, end
            start = None


def _is_cut(line: str) -> bool:
    return len(line) >= _FULL_LINE and not _FINISHED.search(line)


def _furniture(lines: list[str]) -> set[int]:
    """The lines with page numbers, running heads and feet."""
    filled = [number for number, line in enumerate(lines) if line.strip() or line == "\f"]
    texts = [lines[number].strip(" \t") for number in filled]
    patterns = [re.sub(r"\d+", "0", text) for text in texts]
    breaks = [at for at, text in enumerate(texts) if text == "\f"]
    edges = [-1, *breaks, len(texts)] if breaks else []
    margins = {at for edge in edges for at in _margin(texts, edge)}
    counts, everywhere = Counter(patterns[at] for at in margins), Counter(patterns)
    numbers = {int(text) for text in texts if _PAGE_NUMBER.fullmatch(text) and text.isdecimal()}

    def is_page_number(at: int) -> bool:
        """A bare number must stand apart, or count on from another."""
        if not _PAGE_NUMBER.fullmatch(texts[at]):
            return False
        if not texts[at].isdecimal() or {at - 1, at + 1} & {*breaks}:
            return True
        beside = lines[max(filled[at] - 1, 0) : filled[at] + 2]
        return not all(beside) or bool({int(texts[at]) - 1, int(texts[at]) + 1} & numbers)

    def is_running(pattern: str) -> bool:
        """A speaker's label may open several pages too, but it also stands within them."""
        return counts[pattern] > max(len(breaks) / 4, 1, 0.8 * everywhere[pattern])

    found = {at for at in margins if is_running(patterns[at]) and not texts[at].isdecimal()}
    found |= {at for at in margins if is_page_number(at) and {at - 1, at + 1} & {*edges, *found}}
    # Where no form feed shows the breaks, a number in the middle of a sentence does.
    known = set()
    for at, text in enumerate(texts):
        run = _interruption(texts, at) if _PAGE_NUMBER.fullmatch(text) else []
        if len(run) > 1 or (run and is_page_number(at)):
            found.update(run)
            known |= {patterns[each] for each in run}
    found |= {
        at
        for at, pattern in enumerate(patterns)
        if pattern in known and not breaks and (pattern != "0" or is_page_number(at))
    }
    return {filled[at] for at in found if texts[at] != "\f"}


def _margin(texts: list[str], at: int) -> list[int]:
    """The lines on either side of one that are not prose."""
    found = []
    for step in (-1, 1):
        for other in range(at + step, at + step * (_MARGIN + 1), step):
            if not 0 <= other < len(texts):
                break
            if _reads_as_prose(texts[other]) and not _PAGE_NUMBER.fullmatch(texts[other]):
                break
            found.append(other)
    return found


def _interruption(texts: list[str], at: int) -> list[int]:
    """A page number and the short lines around it, if a sentence goes on after them."""
    margin = {at, *_margin(texts, at)}
    first, last = min(margin), max(margin)
    if last + 1 == len(texts) or not texts[last + 1][0].islower():
        return []
    if not first or not _is_cut(texts[first - 1]):
        return []
    # A line of names is as long as the others.
    run = range(first, last + 1)
    return [*run] if all(len(texts[each]) < 0.8 * len(texts[first - 1]) for each in run) else []


def _reads_as_prose(line: str) -> bool:
    words = line.split()
    return bool(_PROSE.search(line)) or sum(map(str.islower, words)) > len(words) / 3


def _joined(split: re.Match[str], words: set[str]) -> str:
    before, hyphen, after = split.groups()
    if after in ("and", "or") and (before + after).casefold() not in _vocabulary():
        return f"{before}- {after}"  # as in "short- and long-term"
    start, end = split.span()
    in_compound = "-" in split.string[max(start - 1, 0) : start] + split.string[end : end + 1]
    keeps = hyphen != "\xad" and _is_compound(before, after, words, in_compound)
    return f"{before}-{after}" if keeps else before + after


def _is_compound(before: str, after: str, words: set[str], in_compound: bool) -> bool:
    """The rest of the text knows best, and then the encoder's list of words and endings."""
    left, right, known = before.casefold(), after.casefold(), _vocabulary()
    if after[0].isupper() and not before.isupper():
        return before not in ("Mc", "Mac", "De")
    if f"{left}-{right}" in words or left + right in words or left + right in known:
        return f"{left}-{right}" in words
    if left not in known or right not in known:
        return False
    is_ending = right in _ENDINGS or (f"##{right}" in known and before.istitle())
    return in_compound or (not is_ending and (len(left) > 3 or left in _PREFIXES))


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset((SHIPPED / VOCABULARY).read_text("utf8").split())
