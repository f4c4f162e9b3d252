"""Which of a page's paragraphs are its article.

An extractor finds the article, but it drops words inside sentences and whole parts between them.
So it only points at paragraphs, whose words are then the page's own.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from .blocks import Block
from .parsing import Element, marks
from .text import is_signature

_WORD = re.compile(r"\w+")
_ASIDE_TAGS = {"aside", "nav", "footer"}
_ASIDE = re.compile(
    r"(?:^|[_-])(?:ads?|advert\w*|promo\w*|teasers?|related|recirc\w*|recommend\w*|trending"
    r"|newsletter|sign-?up|share|sharing|comments|^comment|read-?(?:more|next|also)|most-?(?:read|popular)"
    r"|cookies?|consent|byline|author-?(?:bio|box)|sidebar)(?:$|[_-])"
)
_STATE = re.compile(r"^(?:has|with|no|tag|category)-|-(?:enabled|free)$")  # as in "has-sidebar"
_BODY = re.compile(r"(?:article|story|entry|post)[_-]*(?:body|content|text)", re.I)
_DEEPEST_TEASER = 4  # elements between a teaser's box and its lines
_TEASER = re.compile(
    r"(?:(?:read|see) (?:more|also|next)|also read|related\b[\w ]{0,12}|more|watch|recommended)"
    r"\s*[:|>»]",
    re.I,
)
_FILLER = re.compile(
    r"advertisement|(?:story|article) continues\b.{0,30}|view this post on instagram", re.I
)
_SENTENCE_END = re.compile(r"[.!?…:—][\"'”’)]*$")


def article_blocks(blocks: Sequence[Block], extracted: str) -> list[Block]:
    runs = set(_runs(extracted))
    lines = {tuple(_words(line)) for line in extracted.splitlines()}
    found = {each for each in blocks if _is_among(each, runs, lines)}
    if not found:
        return []
    page = _Page(blocks, found)
    kept = [
        index
        for index, block in enumerate(blocks)
        if (block in found or page.continues(block)) and not page.is_aside(block)
    ]
    chosen = {blocks[index] for index in kept}
    for index in range(kept[0] if kept else len(blocks), len(blocks)):
        block = blocks[index]
        is_within = index < kept[-1] or page.story in _around(block)
        is_quotation = block.quoted and is_within and not page.is_aside(block)
        if is_quotation or (is_signature(blocks, index) and blocks[index - 1] in chosen):
            chosen.add(block)
    return _without_pull_quotes([b for b in blocks if b in chosen and not _is_teaser(b)])


class _Page:
    """How a page is built around `main`, the box that holds most of its article."""

    def __init__(self, blocks: Sequence[Block], found: set[Block]) -> None:
        sizes: Counter[Element] = Counter()
        self._inside: dict[Element, list[Block]] = defaultdict(list)
        for block in blocks:
            sizes[_box(block)] += len(block.text) if block in found and not block.is_link else 0
            for element in _around(block)[:_DEEPEST_TEASER]:
                self._inside[element].append(block)
        self._main = max(sizes, key=lambda each: sizes[each])
        self._around_main = around = [self._main, *self._main.iterancestors()]
        self.story = next((each for each in around if each.tag in ("article", "main")), self._main)

    def continues(self, block: Block) -> bool:
        """Whether it is prose in another part of the article, as after an advertisement."""
        is_prose = block.element.tag == "p" or _SENTENCE_END.search(block.text)
        if not is_prose or _is_teaser(block):
            return False
        box, main = _box(block), self._main
        if box is main:
            return True
        others = (e for e in _around(block) if e.tag == "article" and e not in self._around_main)
        if any(each.find(".//h1") is not None for each in others):  # the next story
            return False
        if self.story.tag == "article" and self.story.getparent() not in _around(block):
            return False
        named_alike = _BODY.search(main.get("class", "")) and _BODY.search(box.get("class", ""))
        is_near = main.getparent() in _around(block)[:4]
        return _build(box) == _build(main) or bool(named_alike and is_near)

    def is_aside(self, block: Block) -> bool:
        own = (each for each in _around(block) if each not in self._around_main)
        return any(_is_aside(each, block) or self._is_teaser_box(each) for each in own)

    def _is_teaser_box(self, element: Element) -> bool:
        """A headline that is a link, with a line or two about it."""
        inside = self._inside.get(element, [])
        if element.tag == "section" or not 1 < len(inside) <= 4:
            return False
        headlines = (each.element for each in inside if each.is_heading and each.is_link)
        return any(not each.xpath(".//a[contains(@href, '#')]") for each in headlines)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _words(text)
    return zip(words, words[1:], words[2:], strict=False)


def _is_among(block: Block, runs: set[tuple[str, ...]], lines: set[tuple[str, ...]]) -> bool:
    own, words = list(_runs(block.text)), tuple(_words(block.text))
    if len(own) < 4 or (
        block.is_link and _is_teaser(block)
    ):  # a menu may repeat a few of the article's words
        return bool(words) and words in lines and (block.is_heading or not _is_teaser(block))
    return sum(each in runs for each in own) > len(own) / 2


def _box(block: Block) -> Element:
    return block.element.getparent() if block.element.tag == "p" else block.element


def _around(block: Block) -> list[Element]:
    return [block.element, *block.element.iterancestors()]


def _build(element: Element) -> list[tuple[str, str]]:
    """The tag and first class of an element and its parent, without any number."""
    pair = [element, *element.iterancestors()][:2]
    return [(e.tag, re.sub(r"\d+", "", e.get("class", "").partition(" ")[0])) for e in pair]


def _is_aside(element: Element, block: Block) -> bool:
    if element.tag in _ASIDE_TAGS and not block.quoted:
        return True
    names = marks(element) | {element.get("id", "").lower()}
    if block.quoted:  # an embedded post is often in a box for "sharing"
        names = {each for each in names if "shar" not in each}
    is_marked = any(_ASIDE.search(each) and not _STATE.search(each) for each in names)
    # "Read more" also opens the rest of the article itself.
    return is_marked and not (len(element.findall("p")) > 1 and "read" in element.get("class", ""))


def _is_teaser(block: Block) -> bool:
    if _FILLER.fullmatch(block.text) or (block.linked and _TEASER.match(block.text)):
        return True
    is_quote = block.quoted or (block.text[0] in '"“' and block.text[-1] in '"”')
    return block.is_link and not is_quote and block.element.tag not in ("h1", "figcaption")


def _without_pull_quotes(blocks: list[Block]) -> list[Block]:
    """A quotation that repeats the article's words in large type would count them twice."""
    prose = " ".join(word for each in blocks if not each.quoted for word in _words(each.text))
    repeats = {
        index
        for index, block in enumerate(blocks)
        if block.quoted and not is_signature(blocks, index)
        if len(words := _words(block.text)) > 4 and " ".join(words) in prose
    }
    repeats |= {n + 1 for n in repeats if n + 1 < len(blocks) and is_signature(blocks, n + 1)}
    return [block for index, block in enumerate(blocks) if index not in repeats]
