"""What readers yield: documents, and failures in the place of those that cannot be read."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

from ..results.record import FORMAT

Record = dict[str, Any]

STANDARD_INPUT = "standard input"


class Chapter(NamedTuple):
    title: str | None
    start: int


@dataclass(frozen=True, slots=True)
class Document:
    id: str | int
    place: str  # where to look for it, such as "news.csv, line 7"
    text: str
    meta: dict[str, Any] = field(default_factory=dict)
    characters: Any = None
    # "extracted" text came out of markup. A "page" is still HTML, for a worker to extract.
    form: Literal["plain", "extracted", "page"] = "plain"
    link: str | None = None  # only feed items have one, though it may be empty
    summary: str | None = None  # the feed's own text, while `text` is the page at `link`
    chapters: tuple[Chapter, ...] = ()
    corrections: tuple[dict[str, Any], ...] = ()
    has_own_id: bool = True  # and not a hash of its text
    source: str = ""  # its input, spelt in one way
    fingerprint: str = ""
    replaces: str = ""  # the record of its earlier version

    @property
    def is_whole_input(self) -> bool:
        return self.id == self.place

    @property
    def is_known_by_link(self) -> bool:
        return self.link is not None and self.id == self.meta.get("link") and "/" in str(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        """JSON can be nested more deeply than pickle can follow."""
        values = [getattr(self, each.name) for each in fields(self)]
        return _unpickled, (json.dumps(values),)

    def failure(self, cause: str) -> Failure:
        """A feed's item has no source here, since leaving the feed does not mend it."""
        return Failure(self.id, self.place, cause, self.source if self.link is None else "")


@dataclass(frozen=True, slots=True)
class Failure:
    id: str | int
    place: str
    cause: str
    source: str = ""

    def to_record(self) -> Record:
        record = {"format": FORMAT, "id": self.id, "error": f"{self.place}: {self.cause}"}
        return record | {"fingerprint": hashed(self.source)} if self.source else record


Item = Document | Failure


def line_place(name: str, line: int) -> str:
    return f"{name}, line {line}"


def _unpickled(values: str) -> Document:
    document = Document(*json.loads(values))
    return replace(document, chapters=tuple(map(Chapter._make, document.chapters)))


def source_of(name: str) -> str:
    """An input's name, the same however its path is spelt."""
    is_path = name != STANDARD_INPUT and "://" not in name and "\0" not in name
    return os.path.normcase(os.path.realpath(name)) if is_path else name


def hashed(text: str) -> str:
    """Also the id of a document without one, which stays the same wherever the document moves."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
