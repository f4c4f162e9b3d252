"""EPUB: one book, one document, so that its characters are known from cover to cover."""

from __future__ import annotations

import html
import io
import posixpath
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from ... import limits
from ...documents import STANDARD_INPUT, Document, Item, hashed
from ...errors import InputError
from ..decoding import decode
from ..input_stream import InputStream
from ..markup import html_to_text, tidy

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.S)


def read(stream: InputStream) -> Iterator[Item]:
    try:
        with zipfile.ZipFile(io.BytesIO(stream.read_bytes())) as archive:
            text, meta = _Book(archive).read()
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError, ValueError) as error:
        raise InputError(f"the EPUB is damaged ({error})") from None
    id_ = hashed(text) if stream.name == STANDARD_INPUT else stream.name
    yield Document(id_, stream.name, text, meta, form="extracted")


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = _entry_names(archive)
        self._unpacked = 0

    def read(self) -> tuple[str, dict[str, str]]:
        root = self._xml(_CONTAINER).find(".//{*}rootfile")
        if root is None:
            raise InputError("the EPUB is damaged (its container names no package)")
        package_name = root.get("full-path", "")
        package = self._xml(package_name)
        chapters = list(_chapters(package, posixpath.dirname(package_name)))
        if self._encrypted().intersection(chapters):
            raise InputError("the book is locked with DRM")
        texts = (_chapter_text(self._file(name)) for name in chapters)
        text = "\n\n".join(filter(None, texts))
        if not text:
            raise InputError("the book has no text; its pages may be pictures")
        return text, _meta(package)

    def _encrypted(self) -> set[str]:
        if _key(_ENCRYPTION) not in self._names:
            return set()
        references = self._xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
        return {unquote(each.get("URI", "")) for each in references}

    def _xml(self, name: str) -> Any:
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
        with suppress(etree.XMLSyntaxError):
            if (root := etree.fromstring(self._file(name).lstrip(), parser)) is not None:
                return root
        raise InputError(f"the EPUB is damaged ({name} is not XML)")

    def _file(self, name: str) -> bytes:
        if _key(name) not in self._names:
            raise InputError(f"this is not a whole EPUB: it has no {name}")
        entry = self._archive.getinfo(self._names[_key(name)])
        self._unpacked += entry.file_size
        if self._unpacked > limits.UNPACKED_BYTES:
            raise limits.too_large("the unpacked book", limits.UNPACKED_BYTES, "bytes")
        with self._archive.open(entry) as file:
            return file.read(entry.file_size)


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


def _chapters(package: Any, folder: str) -> Iterator[str]:
    """The files of the text, in reading order, without the table of contents."""
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    for reference in package.iterfind(".//{*}itemref"):
        item = items.get(reference.get("idref"))
        if item is None or "nav" in item.get("properties", "").split():
            continue
        if not item.get("media-type", "").startswith("image/"):
            path = unquote(item.get("href", "").partition("#")[0])
            yield posixpath.normpath(posixpath.join(folder, path))


def _chapter_text(xhtml: bytes) -> str:
    """CDATA is text in XHTML, and an HTML parser would drop it."""
    return html_to_text(_CDATA.sub(lambda section: html.escape(section[1]), decode(xhtml)))


def _meta(package: Any) -> dict[str, str]:
    def values(tag: str) -> list[str]:
        texts = (tidy(each.text or "") for each in package.iterfind(f".//{{*}}{tag}"))
        return [" ".join(text.split()) for text in texts if text]

    found = {"title": values("title")[:1], "author": values("creator"), "date": values("date")[:1]}
    return {key: "; ".join(texts) for key, texts in found.items() if texts}
