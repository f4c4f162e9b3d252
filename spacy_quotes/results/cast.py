"""The cast that a user gives in `doc._.characters`."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .wording import fold

GENDERS = ("female", "male", "nonbinary")
KINDS = ("person", "organization", "other")
EVERYONE_ELSE = "*"  # the name of the row that closes a cast
NARRATOR = "Narrator"  # what a narrator without a name is called


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    aliases: tuple[str, ...] = ()
    gender: str | None = None
    narrator: bool = False
    kind: str | None = None


class Cast(list[Character]):
    """The members, and who may speak besides them."""

    def __init__(self) -> None:
        super().__init__()
        self.closed = False
        self.banned: set[str] = set()  # folded names, as are those that are listed
        self.listed: set[str] = set()

    @property
    def restricts(self) -> bool:
        return self.closed or bool(self.banned)

    def allows(self, name: str) -> bool:
        """Whether a speaker who is shown under this name may speak."""
        return fold(name) in self.listed or not (self.closed or fold(name) in self.banned)


_latest: list[tuple[Any, Cast]] = [(None, Cast())]


def parse_cast(characters: Any) -> Cast:
    """Check a cast, and say what is wrong with it. Keys that are not ours are left alone."""
    # One cast of thousands may come with every document of a run.
    given, cast = _latest[0]
    if characters != given:
        cast = _cast(characters)
        _latest[0] = deepcopy(characters), cast
    return cast


def _cast(characters: Any) -> Cast:
    cast = Cast()
    if isinstance(characters, Mapping) and "characters" in characters:
        cast.closed = _flag("the cast", characters, "closed")
        characters = characters["characters"]
    if characters is not None and not isinstance(characters, list | tuple):
        raise ValueError(
            'characters must be a list such as [{"name": "Jane Eyre"}], '
            f"not {type(characters).__name__}"
        )
    for number, fields in enumerate(characters or ()):
        place = f"characters[{number}]"
        character = parse_character(place, fields)
        if character.name == EVERYONE_ELSE:
            cast.closed = True
        elif _flag(place, fields, "banned"):
            cast.banned.update(map(fold, (character.name, *character.aliases)))
        else:
            cast.listed.add(fold(character.name))
            # "The landlord" may speak, but is not one person wherever those words stand.
            if _flag(place, fields, "named", default=True):
                cast.append(character)
    return cast


def parse_character(place: str, fields: Any) -> Character:
    if not isinstance(fields, Mapping):
        raise ValueError(f'{place} must be an object with a "name", not {fields!r}')
    name, aliases = fields.get("name"), fields.get("aliases") or []
    gender, kind = fields.get("gender"), fields.get("kind")
    check_name(place, "name", name)
    if not isinstance(aliases, list | tuple) or not all(isinstance(a, str) for a in aliases):
        raise ValueError(f'{place}: "aliases" must be a list of strings, not {aliases!r}')
    if gender is not None and gender not in GENDERS:
        raise ValueError(f'{place}: "gender" must be {", ".join(GENDERS)} or null, not {gender!r}')
    narrator = _flag(place, fields, "narrator")
    # Another "kind", such as "villain", is the user's own.
    return Character(str(name), tuple(aliases), gender, narrator, kind if kind in KINDS else None)


def check_name(place: str, key: str, name: Any) -> None:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f'{place} needs a "{key}" that is not empty, and has {name!r}')
    if any("\ud800" <= character <= "\udfff" for character in name):
        raise ValueError(f'{place}: the "{key}" {name!r} is not valid Unicode')


def _flag(place: str, fields: Mapping[str, Any], key: str, *, default: bool = False) -> bool:
    value = fields.get(key)
    if value and not isinstance(value, bool):
        raise ValueError(f'{place}: "{key}" must be true or false, not {value!r}')
    return default if value is None else bool(value)
