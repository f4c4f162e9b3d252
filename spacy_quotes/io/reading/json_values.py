"""A JSON decoder whose every result can be written as standard JSON again."""

import json
import math
import re
from datetime import date
from decimal import Decimal
from typing import Any

from .dates import iso_date
from .text import decode

ERRORS = (ValueError, RecursionError)


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


# Exports from data frames write NaN for a missing value, and careless ones leave raw tabs in text.
DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=lambda _: None, strict=False)


def plain_value(value: Any) -> Any:
    """What another parser gives, as a value that JSON has."""
    match value:
        case str() | int() | None:
            return value
        case dict():
            return {str(key): plain_value(each) for key, each in value.items()}
        case list() | tuple():
            return list(map(plain_value, value))
        case float() | Decimal():
            return _finite(str(value))
        case date():
            return iso_date(value)
    return decode(value) if isinstance(value, bytes) else str(value)


def cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return (
            f"not valid JSON ({re.sub('( starting)? at$', '', error.msg)} at column {error.colno})"
        )
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return "the JSON holds a number with too many digits"
