"""What stands in or between an author's sentences without being part of them."""

from __future__ import annotations

import re

from .parsing import Element, marks

_UNSEEN = {
    *("head", "script", "style", "template", "title", "noscript", "svg", "iframe", "rt", "rp"),
    *("select", "textarea", "video", "audio", "dialog", "del", "s", "strike"),
}
_APPARATUS = {
    *("noteref", "fnanchor", "footnote-ref", "footnote-reference", "pagebreak", "pagenum"),
    *("footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes", "sidenote"),
    *("_idfootnotelink", "_idfootnotes", "_idfootnote", "_idendnotelink"),  # InDesign
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"),
    *("caption", "wp-caption-text"),
}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_CARD = re.compile(
    r"tool-?tip|hover-?card|hover-?(?:box|content|text)|popover|rollover|pop-?up|card\b|preview"
)
_TRIGGERS = {"a", "button", "abbr", "dfn"}
_LONGEST_NAME = 12  # words
_BASE = re.compile(r"(?:\d|met(?:re|er)s?|miles?|feet|inch(?:es)?|yards?)$")
_NOTE_NUMBER = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡§]{1,3}|[a-z])[\])]?", re.I)


def is_apparatus(element: Element, before: str) -> bool:
    """`before` is the paragraph's text so far."""
    if element.tag in _UNSEEN or is_note_number(element, before):
        return True
    if element.tag == "figcaption":  # under a quotation, it says whose words these are
        return element.getparent().find(".//blockquote") is None
    if not element.attrib:
        return False
    said = marks(element)
    return bool(said & _APPARATUS) or _is_hidden(element) or _is_card(element, said, before)


def is_note_number(element: Element, before: str) -> bool:
    if element.tag not in ("a", "sup") or not before:
        return False
    text = element.text_content().strip()
    if not _NOTE_NUMBER.fullmatch(text):
        return "noteref" in marks(element)
    if element.tag == "a":
        raised = element.find(".//sup") is not None or not text[0].isalnum()
        raised |= "note" in element.get("href", "").partition("#")[2]
        return "noteref" in marks(element) or (raised and "#" in element.get("href", ""))
    is_power = _BASE.search(before[-12:]) or not re.search(r"[a-z]{4}$|[^\w\s]$", before[-4:], re.I)
    return element.find(".//a") is not None or text[0] == "[" or not (is_power or text.isalpha())


def _is_hidden(element: Element) -> bool:
    """Hidden paragraphs are mostly an article's second half, behind "Read more"."""
    hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
    return bool(hidden) and element.tag != "p" and element.find(".//p") is None


def _is_card(element: Element, said: set[str], before: str) -> bool:
    """Sites give the same classes to a card and to the name that opens it, which must stay."""
    if element.get("role") == "tooltip" or "popover" in element.attrib:
        return True
    # A <div> ends the <p> around it, and the rest of the sentence then follows it.
    in_sentence = before or (element.tag == "div" and (element.tail or "").strip())
    if not in_sentence or element.tag in _TRIGGERS or not _CARD.search(" ".join(said)):
        return False
    if not before:
        return True
    if any(map(_looks_like_card, element.iterchildren("*"))) and not _follows_name(element):
        return False
    is_long = len(element.text_content().split()) > _LONGEST_NAME
    return _follows_name(element) or (is_long and len(element) > 0)


def _follows_name(element: Element) -> bool:
    previous, parent = element.getprevious(), element.getparent()
    if previous is None:
        opens = parent.tag in _TRIGGERS or _looks_like_card(parent)
        return opens and bool((parent.text or "").strip())
    if not previous.text_content().strip() or previous.get("class") == element.get("class"):
        return False
    if _looks_like_card(parent):
        return not (previous.tail or "").strip()
    return not previous.tail and (previous.tag in _TRIGGERS or _looks_like_card(previous))


def _looks_like_card(element: Element) -> bool:
    return bool(_CARD.search(element.get("class", "").lower()))
