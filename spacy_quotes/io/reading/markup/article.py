"""Which of a page's paragraphs are its article.

An extractor finds the article, but it drops words inside sentences and whole parts between them.
So it only points at paragraphs, whose words are then the page's own.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from .blocks import Block
from .parsing import Element, marks
from .text import is_signature

_WORD = re.compile(r"\w+")
_ASIDE_TAGS = {"aside", "nav", "footer"}
_ASIDE = re.compile(
    r"(?:^|[_-])(?:ads?|advert\w*|promo\w*|teasers?|related|recirc\w*|recommend\w*|trending"
    r"|newsletter|sign-?up|share|sharing|comments?|read-?(?:more|next|also)|most-?(?:read|popular)"
    r"|cookies?|consent|byline|author-?(?:bio|box)|sidebar)(?:$|[_-])"
)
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
    known = set(_runs(extracted))
    lines = {tuple(_words(line)) for line in extracted.splitlines()}
    found = [each for each in blocks if _is_among(each, known, lines)]
    if not found:
        return []
    sizes: Counter[Element] = Counter()
    for block in found:
        sizes[_container(block)] += 0 if block.is_link else len(block.text)
    main = max(sizes, key=lambda each: sizes[each])
    around_main = {main, *main.iterancestors()}
    like_main, chosen = _path(main), set(found)

    def is_aside(block: Block) -> bool:
        own = [block.element, *block.element.iterancestors()]
        return any(_is_aside(each, block) for each in own if each not in around_main)

    def is_part(block: Block) -> bool:
        """The parts of a split article are built alike."""
        container = _container(block)
        is_prose = block.element.tag == "p" or bool(_SENTENCE_END.search(block.text))
        return is_prose and not block.is_link and _path(container) == like_main

    story = next((each for each in (main, *main.iterancestors()) if each.tag == "article"), None)
    kept = [
        index
        for index, block in enumerate(blocks)
        if block in chosen or (is_part(block) and _is_inside(block, story))
        if not is_aside(block)
    ]
    chosen = {blocks[index] for index in kept}
    for index in range(kept[0] if kept else len(blocks), len(blocks)):
        block = blocks[index]
        is_within = index < kept[-1] or _is_inside(block, main)
        if (
            block.quoted
            and is_within
            and not is_aside(block)
            or is_signature(blocks, index)
            and blocks[index - 1] in chosen
        ):
            chosen.add(block)
    return _without_pull_quotes([b for b in blocks if b in chosen and not _is_teaser(b)])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _words(text)
    return zip(words, words[1:], words[2:], strict=False)


def _is_among(block: Block, runs: set[tuple[str, ...]], lines: set[tuple[str, ...]]) -> bool:
    own, words = list(_runs(block.text)), tuple(_words(block.text))
    if len(own) < 4 or block.is_link:  # a menu may repeat a few of the article's words
        return bool(words) and words in lines and (block.is_heading or not block.is_link)
    return sum(each in runs for each in own) > len(own) / 2


def _container(block: Block) -> Element:
    return block.element.getparent() if block.element.tag == "p" else block.element


def _path(element: Element) -> list[tuple[str, str]]:
    """How an element and its parent are built, but for any number in their classes."""
    around = [element, *element.iterancestors()][:2]
    return [
        (each.tag, re.sub(r"\d+", "", each.get("class", "").partition(" ")[0])) for each in around
    ]


def _is_inside(block: Block, element: Element | None) -> bool:
    return element is None or element in (block.element, *block.element.iterancestors())


def _is_aside(element: Element, block: Block) -> bool:
    if element.tag in _ASIDE_TAGS:
        return not (block.quoted and element.tag == "footer")
    is_marked = any(map(_ASIDE.search, marks(element) | {element.get("id", "").lower()}))
    # "Read more" also opens the rest of the article itself.
    return is_marked and not (len(element.findall("p")) > 1 and "read" in element.get("class", ""))


def _is_teaser(block: Block) -> bool:
    if _FILLER.fullmatch(block.text) or (block.linked and _TEASER.match(block.text)):
        return True
    return block.is_link and not block.quoted and block.element.tag not in ("h1", "figcaption")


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
