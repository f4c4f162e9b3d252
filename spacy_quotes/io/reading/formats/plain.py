"""Plain text: one file, one document."""

from collections.abc import Iterator
from dataclasses import replace

from ... import limits
from ...documents import STANDARD_INPUT, Item
from .. import books, printed
from ..input_stream import InputStream


def read(stream: InputStream) -> Iterator[Item]:
    text = stream.read_text(limits.DOCUMENT_CHARACTERS)
    document = stream.document(text)
    if books.is_from_gutenberg(text):
        text, meta = books.gutenberg_text(text)
        yield replace(document, text=text, meta=meta)
    elif printed.looks_printed(text):
        yield replace(document, text=printed.made_whole(text))
    elif text or stream.name != STANDARD_INPUT:
        yield replace(document, form="plain")
