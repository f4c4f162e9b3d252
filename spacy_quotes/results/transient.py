"""What a stage hands on without storing it. It lives as long as the Doc, in one process."""

from __future__ import annotations

from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

T = TypeVar("T")


class Transient(Generic[T]):
    """A value for each Doc. Values must not refer to the Doc, or it would never be freed."""

    def __init__(self, made_by: str) -> None:
        self._made_by = made_by
        self._values: WeakKeyDictionary[Doc, T] = WeakKeyDictionary()

    def put(self, doc: Doc, value: T) -> None:
        self._values[doc] = value

    def __contains__(self, doc: Doc) -> bool:
        return doc in self._values

    def get(self, doc: Doc, needed_by: str) -> T:
        if doc not in self._values:
            raise missing_stage(needed_by, self._made_by)
        return self._values[doc]


def missing_stage(needed_by: str, made_by: str) -> ValueError:
    return ValueError(
        f"{needed_by} needs {made_by} to run before it on the same Doc. Add it earlier in the "
        'pipeline, or use nlp.add_pipe("quotes"), which has every stage.'
    )
