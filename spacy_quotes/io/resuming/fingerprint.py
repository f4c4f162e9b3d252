"""What a record keeps of its document, to know it again wherever it turns up."""

from __future__ import annotations

import base64
import hashlib
import json
import re
import zlib
from heapq import nsmallest
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..documents import Document
from ..metadata import value_of

_WORD = re.compile(r"\w+")
_SKETCHED_CHARACTERS = 5_000
_SKETCHED_PAIRS = 12
_SIZES = (3, 8, 6, 8, 3, 2)  # in bytes, of the parts before the sketch
_VERSION = "1"


class Fingerprint(NamedTuple):
    """Only hashes, so that it gives away no path and no field."""

    id: bytes  # of the id in the output, which sets the records of identical rows apart
    name: bytes  # of the id in the input, or of the file that is the document
    source: bytes  # of the file, URL or feed
    text: bytes
    fields: bytes
    stamp: bytes  # of the title, date and link; a feed's headlines change, so of its date
    sketch: bytes  # a sample of the text's pairs of words, which most edits leave alone

    @classmethod
    def of(cls, document: Document) -> Fingerprint:
        fields = dict(document.meta)
        feed = fields.pop("feed", None) if document.link is not None else None
        name = document.source if document.is_whole_input else document.id
        parts = (document.id, name, feed or document.source, document.text)
        hashed = (*parts, json.dumps([fields, document.characters], sort_keys=True))
        stamped = ("title", "date", "link") if document.link is None else ("date",)
        stamp = [value_of(fields, what) for what in stamped]
        # A page is still markup, in which all of a site's articles look alike.
        sketch = b"" if document.form == "page" else _sketch(document.text)
        return cls._make([*map(digest, (*hashed, stamp), _SIZES), sketch])

    @classmethod
    def parse(cls, written: object) -> Fingerprint | None:
        if not isinstance(written, str) or not written.startswith(_VERSION):
            return None
        try:
            data = base64.urlsafe_b64decode(written[1:] + "==")
        except ValueError:
            return None
        cuts = [0, *accumulate(_SIZES), len(data)]
        return cls._make(data[a:b] for a, b in pairwise(cuts)) if cuts[-2] <= len(data) else None

    def written(self, id_: str | int) -> str:
        data = b"".join(self._replace(id=digest(id_, _SIZES[0])))
        return _VERSION + base64.urlsafe_b64encode(data).decode().rstrip("=")

    @property
    def is_brief(self) -> bool:
        """Different documents may well share so short a text."""
        return len(self.sketch) < 2 * _SKETCHED_PAIRS

    def resembles(self, sketch: bytes) -> bool:
        ours, theirs = (set(memoryview(each).cast("H")) for each in (self.sketch, sketch))
        return len(ours & theirs) > min(len(ours), len(theirs)) / 2


def digest(value: object, size: int = 8) -> bytes:
    return hashlib.sha256(str(value).encode("utf-8", "surrogatepass")).digest()[:size]


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _sketch(text: str) -> bytes:
    """The pairs with the smallest hashes (Broder, 1997), by two bytes each."""
    pairs = {
        zlib.crc32(f"{a} {b}".encode()) for a, b in pairwise(words(text[:_SKETCHED_CHARACTERS]))
    }
    return b"".join((each & 0xFFFF).to_bytes(2) for each in nsmallest(_SKETCHED_PAIRS, pairs))
