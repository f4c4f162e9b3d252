"""The paragraphs of a tree, with every word of their sentences."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from lxml import etree

from .apparatus import is_apparatus, is_note_number
from .parsing import Element, marks

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
    *HEADINGS,
}
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff\0]")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_TYPED_BREAK = re.compile(r"(?<![\w,;\s])[ \t]*(?:\r?\n[ \t]*){2,}")
_INITIAL = re.compile("[\"'“‘]?[A-Z]")
_DIGITS = {
    "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_UNFINISHED = re.compile(r"[\w,]$")


@dataclass(slots=True, eq=False)
class Block:
    text: str
    element: Element  # the nearest one around it that starts a new line
    quoted: bool = False
    linked: int = 0  # how many of its characters are in links
    anchors: list[str] = field(default_factory=list)  # the ids that lead to its start
    notes: list[str] = field(default_factory=list)  # where its notes' numbers lead

    @property
    def is_heading(self) -> bool:
        return self.element.tag in HEADINGS

    @property
    def is_link(self) -> bool:
        return self.linked > 0 and len("".join(self.text.split())) - self.linked < 4


def blocks_of(tree: Element, *, typed: bool = False) -> list[Block]:
    """In `typed` HTML, as in a blog's editor, line ends count outside of paragraph tags."""
    reader = _Reader(typed)
    walk = etree.iterwalk(tree, ("start", "end"))
    skipped = None
    for event, element in walk:
        if event == "end":
            if element is not skipped:
                reader.close(element)
            reader.add(element.tail)
        elif reader.open(element):
            reader.add(_own_text(element))
        else:
            walk.skip_subtree()
            skipped = element
    return reader.blocks


def _own_text(element: Element) -> str | None:
    """Raised and lowered digits must not join the number before them."""
    digits = _DIGITS.get(element.tag)
    return element.text.translate(digits) if digits and element.text else element.text


def tidy(text: str) -> str:
    """Trim lines, keep one blank line at most, and drop what a browser would not show."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ")
    lines = (line.strip() for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", re.sub(" {2,}", " ", "\n".join(lines))).strip()


class _Reader:
    def __init__(self, typed: bool) -> None:
        self.blocks: list[Block] = []
        self._typed = typed
        self._around: list[Element] = []
        self._open: dict[str, int] = dict.fromkeys(("a", "blockquote", "p", "pre", "q"), 0)
        self._next, self._parts, self._before = Block("", None), [""], ""
        self._initial = ""  # a chapter's first letter, where it is a picture

    def open(self, element: Element) -> bool:
        """Whether the element's content is read."""
        if is_apparatus(element, self._before):
            if is_note_number(element, self._before):
                self._next.notes += [link.get("href", "") for link in element.iter("a")]
            return False
        if self._starts_block(element):
            self._end_block()
            self._around.append(element)
        if not self._before:
            self._next.anchors += filter(None, (element.get("id"), element.get("name")))
        if element.tag == "br":
            self._parts.append("\n")
        elif element.tag == "q":
            self.add("“‘"[self._open["q"] % 2])
        elif element.tag == "img":
            self._picture(element)
        self._count(element, 1)
        return True

    def close(self, element: Element) -> None:
        if self._around and self._around[-1] is element:
            self._end_block()
            self._around.pop()
        self._count(element, -1)
        if element.tag == "q":
            self.add("”’"[self._open["q"] % 2])

    def add(self, text: str | None) -> None:
        if not text:
            return
        if self._open["pre"]:
            pass
        elif not self._typed or self._open["p"]:
            text = _SPACE.sub(" ", text)
        elif len(self._around) > 1:  # in a box, which a program may have wrapped
            text = "\n\n".join(_SPACE.sub(" ", each) for each in _TYPED_BREAK.split(text))
        if self._initial and text.strip():
            initial, self._initial = self._initial, ""
            word = text.split()[0]
            if not word.startswith(initial) and (word.islower() or word.isupper()):
                text = initial + (text if initial[-1] in "AIO" else text.lstrip())
        self._parts.append(text)
        self._before = text if text.strip() else self._before
        self._next.linked += len("".join(text.split())) if self._open["a"] else 0

    def _starts_block(self, element: Element) -> bool:
        signs_quotation = element.tag == "cite" and element.getparent().tag == "blockquote"
        is_last = signs_quotation and not (element.tail or "").strip(" \n\t.")
        return element.tag in _BLOCKS or (is_last and self._before.strip() not in ("—", "–", "-"))

    def _count(self, element: Element, step: int) -> None:
        if element.tag in self._open and (element.tag != "a" or element.get("href")):
            self._open[element.tag] += step

    def _picture(self, image: Element) -> None:
        alt = image.get("alt", "").strip()
        if marks(image) & {"emoji", "wp-smiley"}:
            self.add(alt)
        elif _INITIAL.fullmatch(alt) and not self._before.strip("\"'“‘ "):
            self._initial = alt

    def _end_block(self) -> None:
        text, found = tidy("".join(self._parts)), self._next
        self._parts, self._before = [], ""
        if not text or not self._around:
            return
        self._next = Block("", None)
        if self._goes_on(text):
            self.blocks[-1].text += " " * text[0].isalnum() + text
            return
        for paragraph in text.split("\n\n"):
            found.text, found.element = paragraph, self._around[-1]
            found.quoted = bool(self._open["blockquote"])
            self.blocks.append(found)
            found = Block("", None)

    def _goes_on(self, text: str) -> bool:
        """A box inside a sentence ends its <p>, and leaves the rest of the sentence outside."""
        if not self.blocks or not (text[0].islower() or text[0] in ",;."):
            return False
        last = self.blocks[-1]
        is_loose = last.element.tag == "p" and last.element.getparent() is self._around[-1]
        return is_loose and bool(_UNFINISHED.search(last.text[-1]))
