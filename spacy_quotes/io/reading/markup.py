"""The text of HTML, with a blank line between paragraphs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from .illegal_characters import without_illegal_characters

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "dd", "details", "div"),
    *("dl", "dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header"),
    *("hr", "li", "main", "nav", "ol", "p", "pre", "section", "table", "td", "th", "tr", "ul"),
}
_UNSEEN = {"script", "style", "template", "title", "noscript", "svg", "iframe", "rt"}
# How books mark footnote and page numbers, by attribute. The class is Project Gutenberg's.
_APPARATUS = {
    "epub:type": {"noteref", "pagebreak"},
    "role": {"doc-noteref", "doc-pagebreak"},
    "class": {"pagenum"},
}
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff\0]")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_EARLY_END = re.compile(r"</(?:html|body)\s*>", re.I)


def to_parsable(html: str) -> bytes:
    """Browsers show what follows the closing tags, where the parser would stop."""
    return _EARLY_END.sub("", without_illegal_characters(html)).encode()


def is_apparatus(attributes: Mapping[str, str]) -> bool:
    """Whether an element is a footnote's or a page's number, which would land inside a sentence."""
    return any(
        words.intersection(attributes.get(name, "").split()) for name, words in _APPARATUS.items()
    )


def html_to_text(html: str) -> str:
    from lxml import etree

    if not html.strip():
        return ""
    parser = etree.HTMLParser(target=_Paragraphs(), encoding="utf-8", huge_tree=True)
    parser.feed(b"<html>" + to_parsable(html))
    return parser.close()


def tidy(text: str) -> str:
    """Trim lines, keep one blank line at most, and drop what a browser would not show."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ")
    lines = (line.strip() for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", re.sub(" {2,}", " ", "\n".join(lines))).strip()


class _Paragraphs:
    """Takes the parser's events, so that no tree is built and no nesting is too deep."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._unseen = self._preformatted = self._quoted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._unseen or tag in _UNSEEN or is_apparatus(attributes):
            self._unseen += 1
        elif tag == "br":
            self._parts.append("\n")
        elif tag == "q":
            self._parts.append("“‘"[self._quoted % 2])
            self._quoted += 1
        elif tag in _BLOCKS:
            self._parts.append("\n\n")
            self._preformatted += tag == "pre"

    def end(self, tag: str) -> None:
        if self._unseen:
            self._unseen -= 1
        elif tag == "q":
            self._quoted -= 1
            self._parts.append("”’"[self._quoted % 2])
        elif tag in _BLOCKS:
            self._parts.append("\n\n")
            self._preformatted -= tag == "pre"

    def data(self, text: str) -> None:
        if not self._unseen:
            self._parts.append(text if self._preformatted else _SPACE.sub(" ", text))

    def close(self) -> str:
        return tidy("".join(self._parts))
