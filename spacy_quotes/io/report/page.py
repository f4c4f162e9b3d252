"""What the page's script is given besides the records, so that it need work nothing out twice."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...layout.paragraphs import split_paragraphs
from ...people import People
from ...results.cast import NARRATOR
from ...results.labels import Offsets
from ..chapters import chapters
from ..documents import Record, hashed
from ..metadata import day_of
from .look import MAIN_COLOURS, NO_SPEAKER, colour
from .sharing import file_name, shown_keys

_LONGEST_PARAGRAPH = 4000  # characters; the notes of a longer one are far from their quotes
_SOME_SENTENCES = re.compile(r".{1000,3000}?[.!?][\"”’']?(?=\s)", re.S)
_SPARE_COLOURS = 50  # for the speakers whom corrections bring in
_OF_PERSON = ("name", "named", "aliases", "description", "organization", "pronouns", "places")


class Page:
    def __init__(self) -> None:
        self._people = People()
        self._documents = self._most_speakers = 0

    def add(self, record: Record) -> Record:
        """Takes in a document's speakers, and says how the document is laid out."""
        text, meta, day = record["text"], record["meta"], day_of(record["meta"])
        self._people.add(record, day)
        self._documents += 1
        speakers = len(record["speakers"]) + len(record.get("others", ()))
        self._most_speakers = max(self._most_speakers, speakers)
        paragraphs = split_paragraphs(text)
        return {
            "id": str(record["id"]),  # JavaScript would round a long number
            "key": hashed(f"{file_name(str(record['id']))} {text}"),
            **{what: str(meta[key]) for what, key in shown_keys(meta).items()},
            **({"date": day} if day else {}),
            "paragraphs": [part for each in paragraphs for part in _parts(text, *each)],
            "chapters": [chapter._asdict() for chapter in chapters(record, paragraphs)],
        }

    def summary(self) -> Record:
        """Who gets a bar, and the colours. "A spokesman" of many articles is too little for one."""
        people = (p for p in self._people if p.named or p.name == NARRATOR or self._documents == 1)
        count = len(MAIN_COLOURS) + self._most_speakers + _SPARE_COLOURS
        return {
            "people": [{key: getattr(person, key) for key in _OF_PERSON} for person in people],
            "colours": [colour(number) for number in range(count)],
            "mainColours": len(MAIN_COLOURS),
            "grey": NO_SPEAKER,
        }


def _parts(text: str, start: int, end: int) -> Iterator[Offsets]:
    while end - start > _LONGEST_PARAGRAPH and (part := _SOME_SENTENCES.match(text, start, end)):
        yield start, part.end()
        start = part.end()
    yield start, end
