"""Word: one file, one document, as it reads with its tracked changes accepted."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from typing import IO

from lxml import etree

from ...documents import Item
from ...errors import InputError, damaged
from ..input_stream import InputStream
from ..markup.blocks import blocks_of
from ..markup.parsing import parse
from ..markup.text import headings, joined

_QUOTE_STYLES = ("Quote", "Intense Quote", "Block Text", "Block Quote", "Blockquote", "Quotations")
_STYLES = "\n".join(
    [
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in _QUOTE_STYLES),
        *(f"p[style-name='{name}'] => !" for name in ("caption", "footnote text", "endnote text")),
        "p[style-name^='toc '] => !",
    ]
)


def read(stream: InputStream) -> Iterator[Item]:
    import mammoth

    with damaged("Word file"):
        no_pictures = mammoth.images.img_element(lambda image: {})
        html = mammoth.convert_to_html(
            _simplified(stream.read_file()), style_map=_STYLES, convert_image=no_pictures
        ).value
    tree = parse(html)
    for note in tree.xpath("//li[starts-with(@id, 'footnote-') or starts-with(@id, 'endnote-')]"):
        note.drop_tree()
    blocks = blocks_of(tree)
    if not blocks:
        raise InputError("the Word file has no text")
    text, chapters = joined(blocks, headings(blocks))
    yield stream.document(text, chapters=chapters)


def _simplified(file: IO[bytes]) -> IO[bytes]:
    """mammoth skips simple fields and carriage returns, and shows hidden text."""
    copy = io.BytesIO()
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            data = b"" if "/media/" in name else source.read(name)
            if name.startswith("word/document"):
                root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
                etree.strip_tags(root, "{*}fldSimple")
                for line_end in root.iter("{*}cr"):
                    line_end.tag = line_end.tag.removesuffix("cr") + "br"
                for mark in root.findall(".//{*}r/{*}rPr/{*}vanish"):
                    if not {"0", "false"} & set(mark.values()):
                        mark.getparent().getparent().clear()
                data = etree.tostring(root)
            target.writestr(name, data)
    return copy
