"""The file of `--characters`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...results.cast import parse_cast
from ..errors import InputError, UsageError, describe
from . import json_values
from .decoding import decode

_EXAMPLE = '[{"name": "Jane Eyre", "aliases": ["Miss Eyre"], "gender": "female"}]'


def read_cast(path: Path) -> Any:
    try:
        characters = json_values.DECODER.decode(decode(path.read_bytes()))
    except (OSError, InputError) as error:
        raise UsageError(f"{path}: {describe(error)}") from None
    except json_values.ERRORS as error:
        place = f"{path}, line {getattr(error, 'lineno', 1)}"
        raise UsageError(f"{place}: {json_values.cause(error)}. Expected {_EXAMPLE}") from None
    if isinstance(characters, dict):
        characters = characters.get("characters", characters)
    try:
        parse_cast(characters)
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    return characters
