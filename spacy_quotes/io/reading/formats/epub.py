"""EPUB: one book, one document, so that its characters are known from cover to cover."""

from __future__ import annotations

import html
import logging
import re
import zipfile
from collections.abc import Iterator
from itertools import chain

from ...documents import Item
from ...errors import InputError, damaged
from .. import books
from ..input_stream import InputStream
from ..markup.blocks import Block, blocks_of
from ..markup.parsing import parse
from ..markup.text import headings, joined
from ..text import decode_markup
from .epub_package import Package, resolved

log = logging.getLogger(__name__)

_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.S)
_MATTER = re.compile(
    r"cover|(?:half)?[ _-]?title[ _-]?(?:page)?|copyright(?:[ _-]?page)?|imprint|colophon|toc"
    r"|(?:table of )?contents|dedication|acknowledge?ments|about the author|(?:also|books) by .*"
    r"|praise for .*",
    re.I,
)
_NOTES = re.compile(r"(?:foot|end)?notes", re.I)
_NUMBERED = re.compile(r"\[?\d")
_RIGHTS = re.compile(r"(?<![\"“‘])all rights reserved(?![,.]?[\"”’])", re.I)
_LONGEST_MATTER = 5_000  # characters; a file that is longer has some of the book in it
_LONGEST_TITLE_PAGE = 400


def read(stream: InputStream) -> Iterator[Item]:
    with damaged("EPUB"), zipfile.ZipFile(stream.read_file()) as archive:
        package = Package(archive)
        if missing := [name for name in package.parts if not package.has(name)]:
            log.warning(f"{stream.name} is read without {', '.join(missing[:5])}, which it lacks")
        parts = {name: _blocks(package.file(name)) for name in package.parts if package.has(name)}
        contents, meta = package.contents(), package.meta()
    parts = _body(parts, package, meta) or parts
    places = dict(_places(parts))
    notes = {
        places.get(resolved(n, href))
        for n in parts
        for b in parts[n]
        for href in b.notes
        if "#" in href
    }
    blocks = books.own_blocks((b for b in chain(*parts.values()) if b not in notes), meta)
    if not blocks:
        raise InputError("the book has no text; its pages may be pictures")
    kept = set(blocks)
    titles: dict[Block, str | None] = {
        places[at]: title for at, title in contents if places.get(at) in kept
    }
    if len(titles) < 2:
        titles = headings(blocks) or {
            own[0]: None for own in parts.values() if own and len(parts) > 1
        }
    text, chapters = joined(blocks, titles)
    yield stream.document(text, meta, chapters)


def _blocks(xhtml: bytes) -> list[Block]:
    """CDATA is text in XHTML, and an HTML parser would drop it."""
    tree = parse(_CDATA.sub(lambda section: html.escape(section[1]), decode_markup(xhtml)))
    books.drop_matter(tree)
    return blocks_of(tree)


def _places(parts: dict[str, list[Block]]) -> Iterator[tuple[str, Block]]:
    """Where links can lead."""
    for name, blocks in parts.items():
        yield from ((name, first) for first in blocks[:1])
        yield from ((f"{name}#{id_}", block) for block in blocks for id_ in block.anchors)


def _body(
    parts: dict[str, list[Block]], package: Package, meta: dict[str, str]
) -> dict[str, list[Block]]:
    """Without the matter at the book's ends. Between its chapters, only numbered notes go."""
    matter = {name for name in parts if _is_matter(name, parts[name], package, meta)}
    sizes = [0 if name in matter else sum(len(b.text) for b in parts[name]) for name in parts]
    least = min(_LONGEST_TITLE_PAGE, max(sizes, default=0) / 4)
    chapters = [number for number, size in enumerate(sizes) if size > least] or [0]

    def stays(number: int, name: str) -> bool:
        numbered = sum(bool(_NUMBERED.match(block.text)) for block in parts[name])
        is_within = chapters[0] < number < chapters[-1] and numbered < len(parts[name]) / 2
        return name not in matter or is_within

    return {name: parts[name] for number, name in enumerate(parts) if stays(number, name)}


def _is_matter(name: str, blocks: list[Block], package: Package, meta: dict[str, str]) -> bool:
    """A title page or the like, in a book whose markup does not say so."""
    text = "\n".join(block.text for block in blocks)
    labels = [package.guide.get(name, ""), name.rpartition("/")[2].partition(".")[0]]
    labels += [block.text for block in blocks[:1] if block.is_heading]
    speeches = sum(block.text[0] in '"“‘' for block in blocks)
    if speeches > len(blocks) / 4 and not any(each.lower().startswith("praise") for each in labels):
        return False
    if any(map(_NOTES.fullmatch, labels)):
        return True
    if len(text) > _LONGEST_MATTER or books.is_from_gutenberg(text):
        return False
    if any(map(_MATTER.fullmatch, labels)) or _RIGHTS.search(text):
        return True
    lines = {line.casefold().removeprefix("by ") for line in text.splitlines()}
    names_author = not lines.isdisjoint(meta.get("author", "\0").casefold().split("; "))
    return names_author and len(text) < _LONGEST_TITLE_PAGE and not re.search('["“‘]', text)
