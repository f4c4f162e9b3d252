"""A book's own text, without what an edition puts around and into it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile

from .markup.blocks import Block
from .markup.parsing import Element, marks

# By EPUB's vocabulary, and by Project Gutenberg's classes.
_MATTER = {
    *("cover", "titlepage", "halftitlepage", "copyright-page", "imprint", "colophon", "toc", "loi"),
    *("landmarks", "page-list", "index", "dedication", "acknowledgments", "contributors"),
    *("other-credits", "bibliography", "glossary", "pg-boilerplate", "transnote", "tnote"),
}
_START = re.compile(
    r"^[ \t]*\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}", re.I | re.M
)
_END = re.compile(
    r"^[ \t]*(?:\*{3} ?)?End of (?:the |this )?Project Gutenberg",
    re.I | re.M,
)
_LONGEST_HEADER = 30_000
_HEADER_FIELD = re.compile(r"^(Title|Author): +(\S.*?)\s*$", re.M)
_PARAGRAPH = re.compile(r"\S.*?(?:(?:\r?\n[ \t]*){2,}|\Z)", re.S)
_NOTE = re.compile(
    r"\[(?:Footnote|Illustration|Sidenote|Transcriber.s Note)\b(?:[^\[\]]|\[[^\[\]]*\])*\]"
    r"|(?<=\S)\[(?:\d{1,3}|[A-Z*])\]"
    r"|(?<=\n)[ \t]*\[\d{1,3}\] (?:[^\r\n]+\r?\n)+",
    re.I,
)
_HEADING = re.compile(r"_?(?i:chapter|book|part|prologue|preface)\b|(?:[IVX]+|\d+)\.?\s*$")
_CREDIT = re.compile(
    r"(?:(?:e-?text )?(?:produced|prepared|transcribed|illustrated) by|by)\b", re.I
)


def is_from_gutenberg(text: str) -> bool:
    return bool(_START.search(text[:_LONGEST_HEADER]))


def gutenberg_meta(text: str) -> dict[str, str]:
    header = _START.split(text[:_LONGEST_HEADER], 1)[0]
    return {name.lower(): value for name, value in _HEADER_FIELD.findall(header)}


def gutenberg_text(text: str) -> tuple[str, dict[str, str]]:
    """A plain text without the header, the licence, the title page and the notes."""
    header, body = _START.split(text, 1)
    meta = gutenberg_meta(header)
    paragraphs = _PARAGRAPH.findall(_NOTE.sub("", _END.split(body, 1)[0]))
    return "".join(paragraphs[_after_title_page(paragraphs, meta) :]).rstrip(), meta


def drop_matter(tree: Element) -> None:
    for element in tree.xpath("//body//nav | //body[@*] | //body//*[@*]"):
        if element.tag == "nav" or marks(element) & _MATTER:
            element.clear(keep_tail=True)


def own_blocks(blocks: Iterable[Block], meta: Mapping[str, str]) -> list[Block]:
    """Without Gutenberg's header and licence, a title page, and a list of links to chapters."""
    kept: list[Block] = []
    for block in blocks:
        if _START.search(block.text):
            kept.clear()
        elif _END.search(block.text):
            break
        elif block.is_heading or not block.is_link:
            kept.append(block)
    return kept[_after_title_page([each.text for each in kept], meta) :] or kept


def _after_title_page(paragraphs: list[str], meta: Mapping[str, str]) -> int:
    """Where a book opens with its title, the text starts at the heading above its first prose."""
    start = sum(1 for _ in takewhile(lambda each: _is_title(each, meta), paragraphs))
    prose = next((n for n in range(start, len(paragraphs)) if _is_prose(paragraphs[n])), start)
    heads = [n for n in range(max(start, prose - 3), prose) if _HEADING.match(paragraphs[n])]
    if not start or not heads:
        return start
    above = heads[-1] - 1
    return above if above in heads and paragraphs[above][0] in "BP" else heads[-1]  # Book, Part


def _is_prose(paragraph: str) -> bool:
    words = paragraph.split()
    is_sentence = sum(map(str.islower, words)) > len(words) / 2 and not words[-1][-1].isalnum()
    return is_sentence or paragraph[0] in '"“‘'


def _is_title(paragraph: str, meta: Mapping[str, str]) -> bool:
    def bare(text: str) -> str:
        return re.sub(r"\W+", "", text.casefold())

    rest = bare(paragraph)
    for known in filter(None, (meta.get("title"), *meta.get("author", "").split("; "))):
        rest = rest.replace(bare(known), "", 1)
    credit = _CREDIT.match(paragraph.lstrip())
    is_credit = credit and len(credit[0]) > len("by") and len(paragraph) < 400
    return bool(is_credit) or rest in ("", "by", "anovel", "anovelby", "contents")
