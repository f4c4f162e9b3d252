"""HTML: the article, without the page around it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ... import limits
from ...documents import STANDARD_INPUT, Document, Item, hashed
from ...errors import InputError
from ..input_stream import InputStream
from ..markup import html_to_text, is_apparatus, tidy, to_parsable

# No article is this long. It is a book, and an extractor would keep only some of its chapters.
_BOOK_CHARACTERS = 200_000
_GAPS = ("\n\n", "\n", " ", "")
_META = {"title": "title", "author": "author", "date": "date", "link": "url"}


def read(stream: InputStream) -> Iterator[Item]:
    html = stream.read_text(limits.LINE_CHARACTERS)
    id_ = hashed(html) if stream.name == STANDARD_INPUT else stream.name
    yield Document(id_, stream.name, html, {"link": stream.url} if stream.url else {}, form="page")


def extract_article(page: Document) -> Document:
    """This is slow, so it is left to the workers. What a feed said wins over the page's word."""
    with warnings.catch_warnings(action="ignore"):  # about optional parts of its own downloader
        import trafilatura

    text = html_to_text(page.text)
    if not text:
        raise InputError("the page has no text; it may need JavaScript to show its article")
    tree = _parse(page.text)
    found = trafilatura.extract_metadata(tree, extensive=False)
    meta = {key: value for key, name in _META.items() if (value := getattr(found, name))}
    if len(text) < _BOOK_CHARACTERS:
        article = trafilatura.extract(tree, include_comments=False, favor_recall=True)
        text = _in_paragraphs(article, text) if article else text
    return replace(page, text=text, meta=meta | page.meta, form="extracted")


def _in_paragraphs(article: str, page_text: str) -> str:
    """The extractor may end a line inside a sentence, so the page says what lies between lines."""
    lines = [line for line in tidy(article).splitlines() if line]

    def gap(before: str, after: str) -> str:
        found = (each for each in _GAPS if before[-40:] + each + after[:40] in page_text)
        return next(found, "\n\n")

    return "".join(lines[:1] + [gap(before, after) + after for before, after in pairwise(lines)])


def _parse(html: str) -> Any:
    from lxml import etree
    from lxml.html import HTMLParser, document_fromstring

    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    tree = document_fromstring(to_parsable(html), parser)
    for element in tree.xpath("//body//*[@*]"):
        if is_apparatus(element.attrib):
            element.drop_tree()
    # A browser draws the marks of <q>, and the extractor would make it a paragraph.
    for quote in tree.iter("q"):
        opening, closing = "‘’" if len(list(quote.iterancestors("q"))) % 2 else "“”"
        quote.text, quote.tail = opening + (quote.text or ""), closing + (quote.tail or "")
    etree.strip_tags(tree, "q")
    return tree
