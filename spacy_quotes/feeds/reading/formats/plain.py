"""Plain text: one file, one document."""

from collections.abc import Iterator

from ... import limits
from ...documents import Document, Item, fingerprint
from ..source import STANDARD_INPUT, Source


def read(source: Source) -> Iterator[Item]:
    text = source.read_text(limits.DOCUMENT_CHARACTERS)
    if source.name != STANDARD_INPUT:
        yield Document(source.name, source.name, text)
    elif text:
        yield Document(fingerprint(text), source.name, text)
