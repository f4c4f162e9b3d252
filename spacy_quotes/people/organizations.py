"""Joins organizations' names. "The Times" is not joined to any one of the papers so called."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..english.names import acronyms, parse_name
from .choosing import by
from .sighting import Sighting

_TELLING = 3  # letters, from which initials that the texts never spell out are taken for a name's


def _key(sighting: Sighting) -> str:
    """Without "the", "Inc.", stops and spaces."""
    return "".join(parse_name(sighting.name, person=False).words).replace("-", "")


def join_organizations(sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    groups = by(_key, sightings)
    spelt_out = defaultdict(list)
    for own in groups.values():
        for initials in acronyms(parse_name(own[0].name, person=False)) & groups.keys():
            spelt_out[initials].append(own)
    for initials, options in spelt_out.items():
        short = groups[initials][0].name
        is_acronym = short.removeprefix("the ").removeprefix("The ").isupper()
        if len(options) == 1 and is_acronym and _is_known_as(initials, options[0]):
            options[0] += groups.pop(initials)
    return list(groups.values())


def _is_known_as(initials: str, sightings: list[Sighting]) -> bool:
    aliases = {alias for each in sightings for alias in each.aliases}
    spellings = {"".join(parse_name(alias, person=False).words) for alias in aliases}
    return len(initials) >= _TELLING or initials in spellings
