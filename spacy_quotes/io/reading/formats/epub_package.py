"""What an EPUB says about itself: its parts in order, its contents, its title and its author."""

from __future__ import annotations

import posixpath
import unicodedata
import zipfile
from contextlib import suppress
from urllib.parse import unquote

from lxml import etree

from ...errors import InputError
from ..dates import iso_date
from ..markup.blocks import tidy
from ..markup.parsing import Element, marks, parse
from ..text import decode_markup

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_DATE_EVENTS = ("original-publication", "publication", "", "creation")  # the best first


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._names = archive, _entry_names(archive)
        root = self._xml(_CONTAINER).find(".//{*}rootfile") if self.has(_CONTAINER) else None
        found = (name for name in self._names if name.endswith(".opf"))
        self._name = next(found, _CONTAINER) if root is None else root.get("full-path", "")
        self._package = self._xml(self._name)
        self._items = {item.get("id"): item for item in self._package.iterfind(".//{*}item")}
        self.parts = self._parts()
        self.guide = {
            self._path(r): r.get("type", "") for r in self._package.iterfind(".//{*}reference")
        }
        if self._encrypted().intersection(self.parts):
            raise InputError("the book is locked with DRM")

    def has(self, name: str) -> bool:
        return _key(name) in self._names

    def file(self, name: str) -> bytes:
        if not self.has(name):
            raise InputError(f"this is not a whole EPUB: it has no {name}")
        return self._archive.read(self._names[_key(name)])

    def contents(self) -> list[tuple[str, str]]:
        """Where each entry of the table of contents leads, and its title."""
        for item in self._items.values():
            name, entries = self._path(item), []
            if _is_navigation(item) and self.has(name):
                lists = parse(decode_markup(self.file(name))).iter("nav")
                links = (a for each in lists if "toc" in marks(each) for a in each.iter("a"))
                entries = [(link.get("href", ""), link) for link in links]
            elif name.endswith(".ncx"):
                with suppress(InputError):
                    targets = self._xml(name).iterfind(".//{*}navPoint/{*}content")
                    entries = [
                        (e.get("src", ""), e.getparent().find("{*}navLabel")) for e in targets
                    ]
            if entries:
                return [(resolved(name, href), _text(label)) for href, label in entries]
        return []

    def meta(self) -> dict[str, str]:
        creators = self._fields("creator")
        authors = [each for each in creators if self._said(each, "role") in ("", "aut")]
        dates = [
            each
            for event in _DATE_EVENTS
            for each in self._fields("date")
            if self._said(each, "event") == event
        ]
        found = {
            "title": "".join(map(_text, self._fields("title")[:1])),
            "author": "; ".join(map(_text, authors)),
            "date": "".join(iso_date(_text(each)) for each in dates[:1]),
        }
        return {key: value for key, value in found.items() if value}

    def _fields(self, tag: str) -> list[Element]:
        return [each for each in self._package.iterfind(f".//{{*}}{tag}") if _text(each)]

    def _said(self, field: Element, what: str) -> str:
        """EPUB 2 says it in an attribute, and EPUB 3 in an element that refines the field."""
        said = [value for name, value in field.attrib.items() if name.endswith(what)]
        refining = self._package.iterfind(f".//{{*}}meta[@property='{what}']")
        said += [_text(each) for each in refining if each.get("refines") == f"#{field.get('id')}"]
        return "aut" if "aut" in said else "".join(said[:1])

    def _parts(self) -> list[str]:
        """The files of the text, in reading order. What is not linear is a note or an extra."""
        linear, others = list[str](), list[str]()
        for reference in self._package.iterfind(".//{*}itemref"):
            item = self._items.get(reference.get("idref"))
            if (
                item is None
                or _is_navigation(item)
                or item.get("media-type", "").startswith("image/")
            ):
                continue
            (others if reference.get("linear") == "no" else linear).append(self._path(item))
        return linear or others

    def _path(self, item: Element) -> str:
        return resolved(self._name, item.get("href", "")).partition("#")[0]

    def _encrypted(self) -> set[str]:
        if not self.has(_ENCRYPTION):
            return set()
        references = self._xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
        return {unquote(each.get("URI", "")) for each in references}

    def _xml(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
        with suppress(etree.XMLSyntaxError):
            if (root := etree.fromstring(self.file(name).lstrip(), parser)) is not None:
                return root
        raise InputError(f"the EPUB is damaged ({name} is not XML)")


def resolved(name: str, href: str) -> str:
    """Where a link in the file `name` leads, from the book's root."""
    path, mark, anchor = unquote(href).partition("#")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) if path else name
    return target + mark + anchor


def _is_navigation(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join(tidy("".join(element.itertext())).split())


def _entry_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """By their keys from the book's root, which is a folder if someone zipped the book by hand."""
    names = {_key(name): name for name in archive.namelist()}
    container = _key(_CONTAINER)
    roots = (key.removesuffix(container) for key in names if key.endswith(container))
    root = min(roots, key=len, default="")
    return {key.removeprefix(root): name for key, name in names.items() if key.startswith(root)}


def _key(name: str) -> str:
    """A file's name, whichever system packed it."""
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
