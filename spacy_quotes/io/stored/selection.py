"""Keeping only some quotes: by their speaker, their words and their type."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...people import People, Person
from ...results.editing import sort_speakers
from ...results.wording import fold, words
from ..documents import Record

log = logging.getLogger(__name__)

_NAMED = 5  # people in a note


@dataclass(frozen=True)
class Selection:
    speakers: Sequence[str] = ()
    phrase: str | None = None
    types: Collection[str] = ()

    def __bool__(self) -> bool:
        return bool(self.speakers or self.phrase or self.types)

    def places(self, records: Iterable[Record]) -> dict[int, set[int]]:
        """The ids of the speakers in each document, under whatever name it has for them."""
        people, names = People(), set(map(fold, self.speakers))

        def wanted(speaker: Record, quotes: int) -> bool:
            return quotes > 0 and (speaker["named"] or fold(speaker["name"]) in names)

        for record in records:
            if "error" not in record:
                people.add(record, wanted=wanted)
        places = defaultdict(set)
        for name in self.speakers:
            for person in _called(name, people):
                for document, speaker in person.places:
                    places[document].add(speaker)
        return places

    def apply(self, records: Iterable[Record], places: dict[int, set[int]]) -> Iterator[Record]:
        """The documents that have such quotes, with only those."""
        phrase = _spaced(self.phrase or "")
        for number, record in enumerate(each for each in records if "error" not in each):
            quotes = record["quotes"]
            if self.speakers:
                own = places.get(number, ())
                quotes = [q for q in quotes if q["speaker"] and q["speaker"]["id"] in own]
            if self.types:
                quotes = [quote for quote in quotes if quote["type"] in self.types]
            if self.phrase:
                quotes = [quote for quote in quotes if phrase in _spaced(quote["text"])]
            if quotes:
                record.update(quotes=quotes, filtered=True)
                sort_speakers(record)
                yield record


def _spaced(text: str) -> str:
    """With a space before each word, so that "ferry" is in "ferryman" and "art" not in "start"."""
    return " " + " ".join(words(text))


def _called(name: str, people: People) -> list[Person]:
    """A full name means its bearer alone. A surname means everyone who has it."""
    wanted, exact, fitting = fold(name), [], []
    parts = set(wanted.split())
    for person in people:
        own = fold(person.name)
        if own == wanted:
            exact.append(person)
        elif wanted in map(fold, person.aliases) or (person.named and parts < set(own.split())):
            fitting.append(person)
    # "Aker" is not "Aker's office", where there is a person of that name.
    persons = [each for each in fitting if each.kind == "person"]
    found = (
        exact if exact and len(parts) > 1 else exact + (persons if exact else persons or fitting)
    )
    names = list(dict.fromkeys(person.name for person in found))
    if not names:
        log.warning(f"no speaker is called {name}; spacy-quotes people lists them")
    elif len(names) > 1:
        more = f" and {len(names) - _NAMED:,} more" if names[_NAMED:] else ""
        log.warning(f"{name} is taken for {', '.join(names[:_NAMED])}{more}")
    return found
