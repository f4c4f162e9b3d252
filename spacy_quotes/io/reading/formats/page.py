"""HTML: the article, without the page around it."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from ... import limits
from ...documents import Document, Item
from ...errors import InputError
from ...urls import without_secrets
from .. import books
from ..dates import iso_date
from ..input_stream import InputStream
from ..markup.article import article_blocks
from ..markup.blocks import blocks_of
from ..markup.parsing import Element, parse
from ..markup.text import headings, joined

# No article is this long. It is a book, and an extractor would keep only some of its chapters.
_BOOK_CHARACTERS = 200_000
_META = {"title": "title", "author": "author", "date": "date", "link": "url"}
_PUBLISHED = "//meta[@property='article:published_time' or @itemprop='datePublished']/@content"
_WALL = re.compile(
    r"cookie|consent|privacy|personal data|javascript|browser|redirect|click here|captcha|robot"
    r"|subscri|(?:sign|log)[ -]?in\b|ad ?block|not found|access denied|has moved"
    r"|unavailable|not available|our (?:\d+ )?partners|your choices",
    re.I,
)
_SPEECH = re.compile(r"\b(?:said|says|told|wrote)\b")
_TELLING_WORD = re.compile(r"\w{5,}")


def read(stream: InputStream) -> Iterator[Item]:
    html = stream.read_text(limits.LINE_CHARACTERS, markup=True)
    meta = {"link": without_secrets(stream.url)} if stream.url else {}
    yield replace(stream.document(html, meta), form="page")


def extract_article(page: Document) -> Document:
    """This is slow, so it is left to the workers. What a feed said wins over the page's word."""
    found = _extracted(page)
    if page.summary is not None and not _is_article_of(found.text, page):
        return replace(page, text=page.summary, form="extracted")
    if not found.text:
        raise InputError("the page has no text; it may need JavaScript to show its article")
    return found


def _extracted(page: Document) -> Document:
    with warnings.catch_warnings(action="ignore"):  # about optional parts of its own downloader
        import trafilatura

    tree = parse(page.text)
    meta, blocks = _meta(tree) | page.meta, blocks_of(tree)
    whole = "\n".join(block.text for block in blocks)
    if len(whole) > _BOOK_CHARACTERS or books.is_from_gutenberg(whole):
        meta |= books.gutenberg_meta(whole)
        books.drop_matter(tree)
        blocks = books.own_blocks(blocks_of(tree), meta)
        text, chapters = joined(blocks, headings(blocks))
    else:
        article = trafilatura.extract(parse(page.text), include_comments=False, favor_recall=True)
        text, chapters = joined(article_blocks(blocks, article or "") or blocks)
    return replace(page, text=text, meta=meta, chapters=chapters, form="extracted")


def _meta(tree: Element) -> dict[str, str]:
    from trafilatura import extract_metadata

    found = extract_metadata(deepcopy(tree), extensive=False)
    meta = {
        key: without_secrets(value)
        for key, name in _META.items()
        if (value := getattr(found, name))
    }
    if published := tree.xpath(f"normalize-space({_PUBLISHED})"):  # the extractor gives no time
        meta["date"] = iso_date(published)
    return meta


def _is_article_of(text: str, item: Document) -> bool:
    """Not a consent page, a paywall or a stub, which say less than the feed or something else."""
    summary = item.summary or ""
    if len(text.split()) < max(len(summary.split()), 1):
        return False
    own, its = (set(_TELLING_WORD.findall(each.casefold())) for each in (summary, text))
    title = set(_TELLING_WORD.findall(str(item.meta.get("title", "")).casefold()))
    # A wall may show the title, but not the summary.
    if own != title and len(own & its) > max(len(own) / 2, 2):
        return True
    about_access = sum(len(line) for line in text.splitlines() if _WALL.search(line))
    if len(own | title) < 3 or len((own | title) & its) > len(own | title) / 4:
        return about_access < len(text) / 2
    # It shares next to nothing with the item, so it must at least report what someone said.
    return about_access < len(text) / 5 and bool(_SPEECH.search(text))
