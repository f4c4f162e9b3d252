"""Characters that markup may not hold, and that make its parsers give up."""

from __future__ import annotations

import re

_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-f]+)|([0-9]+));?", re.I)
_SPLIT_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


def without_illegal_characters(markup: str) -> str:
    """Each becomes a space, but an emoji that was written as two references is joined."""
    markup = _REFERENCE.sub(_character_if_illegal, markup.replace("\0", ""))
    return _ILLEGAL.sub(" ", _SPLIT_PAIR.sub(_joined, markup))


def _character_if_illegal(reference: re.Match[str]) -> str:
    digits = (reference[1] or reference[2]).lstrip("0")[:9] or "0"
    code = int(digits, 16 if reference[1] else 10)
    character = chr(code) if code <= 0x10FFFF else "\uffff"
    return character if _ILLEGAL.match(character) else reference[0]


def _joined(pair: re.Match[str]) -> str:
    return pair[0].encode("utf-16", "surrogatepass").decode("utf-16")
