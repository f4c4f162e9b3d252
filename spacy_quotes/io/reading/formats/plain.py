"""Plain text: one file, one document."""

from collections.abc import Iterator

from ... import limits
from ...documents import STANDARD_INPUT, Document, Item, hashed
from ..input_stream import InputStream


def read(stream: InputStream) -> Iterator[Item]:
    text = stream.read_text(limits.DOCUMENT_CHARACTERS)
    if stream.name != STANDARD_INPUT:
        yield Document(stream.name, stream.name, text)
    elif text:
        yield Document(hashed(text), stream.name, text)
