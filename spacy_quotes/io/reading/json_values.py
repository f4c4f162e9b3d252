"""A JSON decoder whose every result can be written as standard JSON again."""

import json
import math
import re

ERRORS = (ValueError, RecursionError)


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


# Exports from data frames write NaN for a missing value, and careless ones leave raw tabs in text.
DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=lambda _: None, strict=False)


def cause(error: Exception, *, with_column: bool = True) -> str:
    if isinstance(error, json.JSONDecodeError):
        column = f" at column {error.colno}" if with_column else ""
        return f"not valid JSON ({re.sub('( starting)? at$', '', error.msg)}{column})"
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return "the JSON holds a number with too many digits"
