"""Paragraphs as the text that the pipeline reads.

A blank line sets them apart. Those of a block quotation start with "> ", and its signature follows
them after a dash.
"""

from __future__ import annotations

import html
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate

from ...documents import Chapter
from .blocks import Block, blocks_of
from .parsing import holds_html, parse_typed

_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z]\w{1,30});", re.I)
_SHORTCODE = re.compile(
    r"\[(caption|embed)\b[^\[\]]*\].{0,3000}?\[/\1\]|\[[a-z][\w-]*\s+[\w-]+=[^\[\]]*\]|\[/[a-z][\w-]*\]",
    re.S,
)
_SIGNATURE = re.compile(r"(?:[—–―~]|--?)\s*(?=[A-Z@])|A post shared by ")
_SIGNING_TAGS = ("cite", "footer", "figcaption")
_LONGEST_SIGNATURE = 160


def field_text(value: str) -> str:
    """The text of a field that may hold HTML. One that has none stays exactly as it is."""
    text = html_to_text(value) if holds_html(value) else unescaped(value)
    # Publishers often escape once too many.
    return html_to_text(text) if text != value and "</p>" in text else unescaped(text)


def html_to_text(typed_html: str) -> str:
    return joined(blocks_of(parse_typed(_SHORTCODE.sub("", typed_html)), typed=True))[0]


def unescaped(text: str) -> str:
    def character(entity: re.Match[str]) -> str:
        found = html.unescape(entity[0])
        return entity[0] if len(found) > 2 else found  # "&notes;" is not "¬es;"

    return _ENTITY.sub(character, text)


def joined(
    blocks: Sequence[Block], titles: Mapping[Block, str | None] | None = None
) -> tuple[str, tuple[Chapter, ...]]:
    """The text, and the chapters that start at the blocks in `titles`."""
    paragraphs = [_paragraph(blocks, index) for index in range(len(blocks))]
    starts = accumulate((len(each) + 2 for each in paragraphs), initial=0)
    titles = titles or {}
    chapters = (
        Chapter(titles[b], at) for b, at in zip(blocks, starts, strict=False) if b in titles
    )
    return "\n\n".join(paragraphs), tuple(chapters)


def headings(blocks: Sequence[Block]) -> dict[Block, str | None]:
    """The main headings, if there are several. A number and the title under it are one."""
    deepest = max("h3", min((each.element.tag for each in blocks if each.is_heading), default=""))
    titles: dict[Block, str | None] = {}
    first = None
    for block in blocks:
        if not block.is_heading or block.quoted:
            first = None
        elif first and block.element.tag >= first.element.tag and first.element.tag != "h1":
            titles[first] = f"{titles[first]}: {' '.join(block.text.split())}"
        elif block.element.tag <= deepest:
            first = block
            titles[first] = " ".join(block.text.split())
    return titles if len(titles) > 1 else {}


def is_signature(blocks: Sequence[Block], index: int) -> bool:
    block = blocks[index]
    if not index or not blocks[index - 1].quoted or len(block.text) > _LONGEST_SIGNATURE:
        return False
    if block.element.tag == "figcaption":
        return True
    quotation = _quotation(block)
    is_last = index + 1 == len(blocks) or _quotation(blocks[index + 1]) is not quotation
    if not (block.quoted and is_last and _quotation(blocks[index - 1]) is quotation):
        return False
    return block.element.tag in _SIGNING_TAGS or bool(_SIGNATURE.match(block.text))


def _quotation(block: Block) -> object:
    around = (block.element, *block.element.iterancestors("blockquote")) if block.quoted else ()
    return next((each for each in around if each.tag == "blockquote"), None)


def _paragraph(blocks: Sequence[Block], index: int) -> str:
    block = blocks[index]
    if is_signature(blocks, index):
        dash = _SIGNATURE.match(block.text)
        return "— " + " ".join(block.text[dash.end() if dash else 0 :].split())
    return "> " + " ".join(block.text.split()) if block.quoted else block.text
