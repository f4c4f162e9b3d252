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
    "job": _bio("role", "employer"),
}
# A word with a role is the head of its phrase.
WORD_HEADS = {
    "role": ("none", "subject", "object", "oblique", "possessor", "appositive", "other"),
    "number": ("singular", "plural"),
    "gender": ("male", "female"),
    "vocative": ("no", "yes"),
    "sentence": ("no", "yes"),
    "speech": ("no", "yes"),  # content on which no careful reader would differ
}
HEADS = SPAN_HEADS | WORD_HEADS

_ENDS = accumulate(map(len, HEADS.values()))
COLUMNS = {name: slice(end - len(HEADS[name]), end) for name, end in zip(HEADS, _ENDS, strict=True)}
LABEL_COUNT = sum(map(len, HEADS.values()))

# After the labels come a query and a key, whose product says that two words refer to one person.
POINTER_WIDTH = 48
QUERY = slice(LABEL_COUNT, LABEL_COUNT + POINTER_WIDTH)
KEY = slice(QUERY.stop, QUERY.stop + POINTER_WIDTH)

# Then a query and a key for each link: from a word of content to its cue and its source, and from
# a word of a job to the name of its holder.
LINKS = ("cue", "source", "holder")
_LINK_WIDTH = 16
_LINK_COLUMNS = [
    slice(start, start + _LINK_WIDTH)
    for start in range(KEY.stop, KEY.stop + 2 * len(LINKS) * _LINK_WIDTH, _LINK_WIDTH)
]
LINK_QUERIES = dict(zip(LINKS, _LINK_COLUMNS[::2], strict=True))
LINK_KEYS = dict(zip(LINKS, _LINK_COLUMNS[1::2], strict=True))
OUTPUT_WIDTH = _LINK_COLUMNS[-1].stop
