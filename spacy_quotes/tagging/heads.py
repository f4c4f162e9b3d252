"""What the encoder says of each word."""

from __future__ import annotations

from itertools import accumulate


def _bio(*labels: str) -> tuple[str, ...]:
    return ("O", *(f"{prefix}-{label}" for label in labels for prefix in "BI"))


# Names and descriptions have a head each, so that one can lie inside the other.
SPAN_HEADS = {
    "attribution": _bio("source", "cue", "content"),
    "name": _bio("person", "organization", "other"),
    "description": _bio("person", "organization", "title"),
}
# A word with a role is the head of its phrase.
WORD_HEADS = {
    "role": ("none", "subject", "object", "oblique", "possessor", "appositive", "other"),
    "number": ("singular", "plural"),
    "gender": ("male", "female"),
    "vocative": ("no", "yes"),
    "sentence": ("no", "yes"),
}
HEADS = SPAN_HEADS | WORD_HEADS

_ENDS = accumulate(map(len, HEADS.values()))
COLUMNS = {name: slice(end - len(HEADS[name]), end) for name, end in zip(HEADS, _ENDS, strict=True)}
LABEL_COUNT = sum(map(len, HEADS.values()))

# After the labels come a query and a key, whose product says that two words refer to one person.
POINTER_WIDTH = 48
QUERY = slice(LABEL_COUNT, LABEL_COUNT + POINTER_WIDTH)
KEY = slice(QUERY.stop, QUERY.stop + POINTER_WIDTH)
OUTPUT_WIDTH = KEY.stop
