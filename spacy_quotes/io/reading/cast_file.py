"""The file of `--characters`: JSON, or what `people` wrote, as CSV or JSON Lines."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...english.names import PRONOUN_GENDERS
from ...english.words import word_table
from ...results.cast import EVERYONE_ELSE, NARRATOR, parse_cast, parse_character
from ...results.wording import fold, words
from ..errors import UsageError
from ..writing.cells import unescaped
from .fields import bare_name
from .settings_file import json_objects, read_text

_EXAMPLE = '[{"name": "Jane Eyre", "aliases": ["Miss Eyre"], "gender": "female"}]'
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")
_GENDERS = PRONOUN_GENDERS | {"they": "nonbinary"}
_SHORT_GENDERS = {"f": "female", "woman": "female", "m": "male", "man": "male"}
_SYNONYMS = {"alias": "aliases", "ban": "banned", "pronoun": "pronouns"}


def read_cast(path: Path) -> Any:
    text = read_text(path)
    try:
        if text.lstrip().startswith(("[", "{")) or path.suffix.lower() == ".json":
            characters = _from_json(path, text)
        else:
            rows = [(f"line {number}", row) for number, row in _rows(text)]
            characters = [_member(place, row) for place, row in rows]
            if any(_flag(place, row, "closed") for place, row in rows):
                characters.append({"name": EVERYONE_ELSE})
        parse_cast(characters)
    except (ValueError, csv.Error) as error:
        raise UsageError(f"{path}: {error}") from None
    return characters


def _from_json(path: Path, text: str) -> Any:
    values = [value for _, value in json_objects(path, text, _EXAMPLE)]
    if len(values) == 1 and not (isinstance(values[0], dict) and "name" in values[0]):
        return values[0]
    return [_as_listed(each) if isinstance(each, dict) else each for each in values]


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The header is the first row with a cell "name", whichever delimiter gives it one."""
    lines = io.StringIO(text.rstrip("\x1a"), newline="").readlines()
    skipped = next((n for n, line in enumerate(lines) if "name" in _header(line)[1]), None)
    if skipped is None:
        raise ValueError(f'expected a table with a column "name", or JSON such as {_EXAMPLE}')
    delimiter, header = _header(lines[skipped])
    names = [_SYNONYMS.get(name, name) for name in header]
    rows = csv.reader(lines[skipped + 1 :], delimiter=delimiter, skipinitialspace=True)
    for row in rows:
        number = skipped + 1 + rows.line_num
        cells = [" ".join(unescaped(cell).split()) for cell in row]
        if any(cells[len(names) :]):
            raise ValueError(
                f"line {number} has more cells than the header; "
                f"a cell that holds {delimiter!r} needs quotation marks around it"
            )
        if any(map(str.strip, cells)) and list(map(bare_name, cells)) != header:
            yield number, dict(zip(names, cells, strict=False))


def _header(line: str) -> tuple[str, list[str]]:
    delimiter = max(",;\t|", key=line.count)
    return delimiter, [bare_name(cell) for cell in line.split(delimiter)]


def _member(place: str, row: dict[str, str]) -> dict[str, Any]:
    # A comma divides aliases too, but not "King, Jr." or "Acme, Inc.".
    aliases = re.split(r"[;|]|,(?! ?(?:[JS]r|Inc|Ltd|LLC|I+)\b)", row.get("aliases", ""))
    gender = "".join(words(row.get("gender", "")))
    fields = _as_listed(
        {
            "name": row.get("name"),
            "aliases": [alias.strip() for alias in aliases if alias.strip()],
            "kind": fold(row.get("kind", "")).replace("isation", "ization"),
            "pronouns": row.get("pronouns"),
            "gender": _SHORT_GENDERS.get(gender, gender) or None,
            "narrator": _flag(place, row, "narrator"),
            "banned": _flag(place, row, "banned"),
        }
    )
    parse_character(place, fields)
    return fields


def _as_listed(fields: dict[str, Any]) -> dict[str, Any]:
    """What a row of `people` means for a cast."""
    name, aliases = str(fields.get("name") or ""), fields.get("aliases") or []
    pronoun = next(iter(words(str(fields.get("pronouns") or ""))), "")
    is_person = fields.get("kind") in (None, "", "person")
    fields["gender"] = fields.get("gender") or (_GENDERS.get(pronoun) if is_person else None)
    if isinstance(aliases, list) and NARRATOR in aliases:  # the narrator has been given a name
        fields.update(narrator=True, aliases=[alias for alias in aliases if alias != NARRATOR])
    elif not aliases and not fields.get("narrator") and (name == NARRATOR or _is_description(name)):
        fields.setdefault("named", False)
    return fields


def _is_description(name: str) -> bool:
    """Such as "the landlord", "her aunt" or "police", but not "van Helsing"."""
    first, _, rest = name.partition(" ")
    is_small = first in word_table("determiners") or first in word_table("pronouns")
    return first.islower() and (is_small or not rest)


def _flag(place: str, row: dict[str, str], column: str) -> bool:
    cell = row.get(column, "").lower()
    if cell not in (*_YES, *_NO, column):
        raise ValueError(f'{place}: "{column}" must be yes, no or empty, not {row[column]!r}')
    return cell not in _NO
