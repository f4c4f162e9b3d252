"""Names that look like a person's and take no part in the story: oaths, ships and bylines."""

from __future__ import annotations

import re
from bisect import bisect_left

from ...english.words import word_set, word_table
from ...mentions.mention import Mention
from ...tagging.reading import Reading

_LONGEST_CREDIT = 24  # words
_END_OF_CREDIT = re.compile(r"[ \t]*([\r\n]|$)|[\s\d,.]*all rights reserved", re.IGNORECASE)


def is_offstage(reading: Reading, names: list[Mention]) -> bool:
    """Of all the uses of someone's names, where none of them tags a quote."""
    if not names or names[0].kind != "person":
        return False
    things = sum(_is_thing(reading, name) for name in names)
    in_text = [name for name in names if not _is_whole_line(reading, name)] or names
    return things > max(1, len(names) / 2) or all(
        _is_oath(name) or _is_credit(reading, name) for name in in_text
    )


def _is_whole_line(reading: Reading, name: Mention) -> bool:
    """As on a title page or in a running head."""
    return reading.layout.paragraphs[name.paragraph] == (name.start, name.end)


def _is_oath(name: Mention) -> bool:
    return name.quote is not None and word_set("oaths").issuperset(name.text.lower().split())


def _is_thing(reading: Reading, name: Mention) -> bool:
    """A ship or an inn takes an article, and a person only where the name is also a role."""
    word = name.head_word
    if reading.form(name.first - 1).lower() != "the" or name.plural or name.title:
        return False
    is_role = word in word_set("person_nouns") or word in word_table("honorifics")
    return not is_role and not (name.name and name.name.honorific)


def _is_credit(reading: Reading, name: Mention) -> bool:
    """At the end of a line, after "by", "Author:" or a notice of copyright."""
    first = bisect_left(reading.paragraphs, name.paragraph)
    before = [word.lower() for word in reading.words.forms[max(first, name.first - 4) : name.first]]
    is_credited = before[-1:] == ["by"] or not {"copyright", "©", "author"}.isdisjoint(before)
    after = reading.layout.text[name.end : name.end + 30]
    return (
        is_credited and bool(_END_OF_CREDIT.match(after)) and name.first - first <= _LONGEST_CREDIT
    )
