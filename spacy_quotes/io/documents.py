"""What readers yield: documents, and failures in the place of those that cannot be read."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from typing import Any, Literal

from ..results.record import FORMAT

Record = dict[str, Any]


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

    def failure(self, cause: str) -> Failure:
        return Failure(self.id, self.place, cause)


@dataclass(frozen=True, slots=True)
class Failure:
    id: str | int
    place: str
    cause: str

    @classmethod
    def at_line(cls, name: str, line: int, cause: str) -> Failure:
        return cls(f"{name}:{line}", line_place(name, line), cause)

    def to_record(self) -> Record:
        return {"format": FORMAT, "id": self.id, "error": f"{self.place}: {self.cause}"}


Item = Document | Failure


def line_place(name: str, line: int) -> str:
    return f"{name}, line {line}"


def fingerprint(text: str) -> str:
    """An id for a document without one, which stays the same wherever the document moves."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
