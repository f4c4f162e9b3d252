"""What `convert` does to stored records on their way to another output."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from ...results.editing import apply_threshold
from ..correcting import Corrections
from ..documents import Record
from ..errors import UsageError
from .selection import Selection


def convert(
    records: Iterable[Record],
    corrections: Corrections,
    threshold: float | None,
    selection: Selection,
) -> Iterator[Record]:
    """To find a speaker under all their names, it goes through the records twice."""

    def revised() -> Iterator[Record]:
        for record in map(corrections.apply, _with_own_ids(records)):
            if threshold is not None and "error" not in record:
                apply_threshold(record, threshold)
            yield record

    if not selection:
        return revised()
    places = selection.places(revised()) if selection.speakers else {}
    return selection.apply(revised(), places)


def with_texts(records: Iterable[Record], format_name: str) -> Iterator[Record]:
    for record in records:
        if "text" not in record and "error" not in record:
            raise UsageError(
                f"{format_name} needs each document's text, and {record['id']} has none. CSV never "
                "has it, and release 0.1 stored it only for pages, books and feeds. Run "
                "spacy-quotes extract on the documents again"
            )
        yield record


def _with_own_ids(records: Iterable[Record]) -> Iterator[Record]:
    """Two files may each have a document 1. As in `extract`, the second gets "#2"."""
    taken, repeats = set[str](), Counter[str]()
    for record in records:
        if "error" not in record:
            given = str(record["id"])
            while str(record["id"]) in taken:
                repeats[given] += 1
                record["id"] = f"{given}#{repeats[given] + 1}"
            taken.add(str(record["id"]))
        yield record
