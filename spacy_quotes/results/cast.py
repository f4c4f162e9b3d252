"""The cast that a user gives in `doc._.characters`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

GENDERS = ("female", "male", "nonbinary")


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    aliases: tuple[str, ...] = ()
    gender: str | None = None
    narrator: bool = False


def parse_cast(characters: Any) -> list[Character]:
    """Check a cast, and say what is wrong with it. Keys that are not ours are left alone."""
    if characters is None:
        return []
    if not isinstance(characters, list | tuple):
        raise ValueError(
            'characters must be a list such as [{"name": "Jane Eyre"}], '
            f"not {type(characters).__name__}"
        )
    return [_character(f"characters[{n}]", fields) for n, fields in enumerate(characters)]


def _character(place: str, fields: Any) -> Character:
    if not isinstance(fields, Mapping):
        raise ValueError(f'{place} must be an object with a "name", not {fields!r}')
    name, aliases = fields.get("name"), fields.get("aliases") or []
    gender, narrator = fields.get("gender"), fields.get("narrator") or False
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f'{place} needs a "name" that is not empty, and has {name!r}')
    if any("\ud800" <= character <= "\udfff" for character in name):
        raise ValueError(f'{place}: the "name" {name!r} is not valid Unicode')
    if not isinstance(aliases, list | tuple) or not all(isinstance(a, str) for a in aliases):
        raise ValueError(f'{place}: "aliases" must be a list of strings, not {aliases!r}')
    if gender is not None and gender not in GENDERS:
        raise ValueError(f'{place}: "gender" must be {", ".join(GENDERS)} or null, not {gender!r}')
    if not isinstance(narrator, bool):
        raise ValueError(f'{place}: "narrator" must be true or false, not {narrator!r}')
    return Character(name, tuple(aliases), gender, narrator)
