"""Takes in records, and gives one row a person or organization."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..results.editing import Record
from .choosing import by
from .organizations import join_organizations
from .persons import join_persons
from .sighting import Page, Sighting


class Person(NamedTuple):
    name: str
    aliases: list[str]
    kind: str
    description: str | None
    organization: str | None
    pronouns: str | None
    quotes: int
    words: int
    documents: int
    first_date: str | None
    last_date: str | None
    named: bool
    places: list[tuple[int, int]]  # the number of a document as it was added, and a speaker's id


class People:
    """Of each record it keeps a few words a speaker, and no text."""

    def __init__(self) -> None:
        self._pages: list[Page] = []

    def add(
        self,
        record: Record,
        date: str | None = None,
        *,
        others: bool = False,
        wanted: Callable[[Record, int], bool] = lambda speaker, quotes: quotes > 0,
    ) -> None:
        """With `others`, those who are only a candidate or an addressee are joined too."""
        counts: dict[int, list[int]] = {}  # of quotes and of words
        for quote in record["quotes"]:
            if quote["speaker"]:
                own = counts.setdefault(quote["speaker"]["id"], [0, 0])
                own[0] += 1
                own[1] += len(quote["text"].split())
        page = Page(len(self._pages), _shared(date))
        self._pages.append(page)
        for speaker in (*record["speakers"], *record.get("others", ())):
            quotes, words = counts.get(speaker["id"], (0, 0))
            if others or wanted(speaker, quotes):
                page.sightings.append(_sighting(page, speaker, quotes, words))

    def __iter__(self) -> Iterator[Person]:
        """The most quoted first. Someone without a name is never joined to anyone."""
        groups = self._join()
        groups.sort(key=lambda own: (-sum(each.quotes for each in own), own[0].page.number))
        names = {each.name for own in groups for each in own if " " in each.name}
        return (_person(own, names) for own in groups)

    def _join(self) -> list[list[Sighting]]:
        everyone = (each for page in self._pages for each in page.sightings)
        named = by(lambda each: each.named, everyone)
        persons, bodies = list[Sighting](), list[Sighting]()
        for own in by(lambda each: each.name, named.get(True, ())).values():
            # A name that is mostly a person's has been mistaken in the other documents.
            is_person = 2 * sum(each.kind == "person" for each in own) >= len(own)
            (persons if is_person else bodies).extend(own)
        unnamed = [[each] for each in named.get(False, ())]
        return [*join_persons(persons), *join_organizations(bodies), *unnamed]


def _sighting(page: Page, speaker: Record, quotes: int, words: int) -> Sighting:
    return Sighting(
        page,
        speaker["id"],
        sys.intern(speaker["name"]),
        speaker["named"],
        sys.intern(speaker["kind"]),
        tuple(map(sys.intern, speaker["aliases"])),
        _shared(speaker["description"]),
        _shared(speaker.get("organization")),
        _shared(speaker.get("pronouns")),
        bool(speaker["mentions"]),
        quotes,
        words,
    )


def _person(own: list[Sighting], all_names: set[str]) -> Person:
    names = _counted(each.name for each in own)
    name = _shown(own, names) if len(names) > 1 else own[0].name
    forms = _counted(form for each in own for form in (each.name, *each.aliases) if form != name)
    # An alias that is another row's name is a document's mistake, and would spoil a cast.
    aliases = [alias for alias in forms if alias in names or alias not in all_names]
    dates = [each.page.date for each in own if each.page.date]
    return Person(
        name,
        sorted(aliases, key=forms.__getitem__, reverse=True),
        _commonest(each.kind for each in own),
        _commonest(each.description for each in own),
        _commonest(each.organization for each in own),
        _commonest(each.pronouns for each in own),
        sum(each.quotes for each in own),
        sum(each.words for each in own),
        len({each.page for each in own}),
        min(dates, default=None),
        max(dates, default=None),
        own[0].named,
        [(each.page.number, each.id) for each in own],
    )


def _shown(own: list[Sighting], uses: dict[str, int]) -> str:
    """The most usual of the full names."""

    def fitness(each: Sighting) -> tuple:
        words = each.parts.words
        is_full = len(words) > 1 and len(words[0]) > 1 and not each.name.isupper()
        return is_full, uses[each.name], -len(words), not each.name.isascii()

    return max(own, key=fitness).name


def _counted(values: Iterable[str]) -> dict[str, int]:
    """Most people are seen once, and a Counter is slow to make."""
    counts: dict[str, int] = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return counts


def _commonest(values: Iterable[str | None]) -> Any:
    counts = _counted(filter(None, values))
    return max(counts, key=counts.__getitem__) if counts else None


def _shared(value: str | None) -> str | None:
    return sys.intern(value) if value else None
