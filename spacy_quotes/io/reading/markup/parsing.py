"""HTML as a tree, whether it is a whole page or a piece that an editor typed."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from lxml.html import HTMLParser, defs, document_fromstring

from ...errors import InputError
from .illegal_characters import without_illegal_characters

Element = Any

_NAMES = "|".join(
    defs.tags | {"picture", "template", "main", "bdi", "data", "svg", "path", "g", "embed", "rb"}
)
# Speech has "<laughs>" and "a <b and c> d" in it, which are not tags.
_ATTRIBUTES = r"(?:\s*|\s[^<>=]*=[^<>]*|(?<=\w\w)\s\w+\s*)"
_TAG = re.compile(rf"</?(?:{_NAMES}|[a-z]+[:-][a-z][\w-]*){_ATTRIBUTES}/?>", re.I)
_NO_TAG = re.compile(rf"(?!{_TAG.pattern})<(?![a-z]+\s[^<>=]*=[^<>]*>|!doctype|\?xml|!--)", re.I)
# Without its end, one of these would hide all the text after it.
_HIDING = re.compile(
    r"<(!--|(?:script|style|title|head|template|textarea|select|iframe|video|audio|svg|dialog)\b)",
    re.I,
)
_SURELY_HTML = re.compile(r"</|<(?:br|hr|p|li)\b|.*=", re.I | re.S)
_EARLY_END = re.compile(r"</(?:html|body)\s*>", re.I)


def parse(html: str) -> Element:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows the closing tags, where the parser would stop.
    markup = _EARLY_END.sub("", without_illegal_characters(html))
    tree = document_fromstring(f"{markup}<p></p>".encode(), parser)
    if any("depth" in each.message for each in parser.error_log.filter_from_fatals()):
        raise InputError("the HTML is nested too deeply")
    return tree


def holds_html(text: str) -> bool:
    """An article may well mention "the <table> tag"."""
    return any(_SURELY_HTML.match(tag[0]) for tag in _TAG.finditer(text))


def parse_typed(html: str) -> Element:
    lowered = html.lower()

    @cache
    def is_ended(name: str) -> bool:
        return ("-->" if name == "!--" else f"</{name}") in lowered

    html = _HIDING.sub(lambda tag: tag[0] if is_ended(tag[1].lower()) else f"&lt;{tag[1]}", html)
    return parse("<body>" + _NO_TAG.sub("&lt;", html))


def marks(element: Element) -> set[str]:
    """What an element is said to be: its classes, its role, and its type in a book."""
    said = " ".join(element.get(name, "") for name in ("class", "role", "epub:type"))
    return {each.removeprefix("doc-") for each in said.lower().split()}
