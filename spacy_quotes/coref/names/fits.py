"""How well a person's name fits others, by their words alone. 0 rules a match out."""

from __future__ import annotations

from collections import Counter

from ...english.names import Name, is_nickname
from ...english.words import word_table
from ...mentions.mention import Mention
from .group import Named

HABITUAL = 8  # uses after which a form of a name is how the text tells someone from relatives
_BEFORE_GIVEN_NAMES = ("", "miss", "sir", "lady", "lord", "aunt", "uncle", "master", "cousin")


def is_husbands(name: Name) -> bool:
    """ "Mrs. John Reed"."""
    return name.honorific == "mrs" and word_table("given_names").get(name.words[0]) == "male"


def full_fit(name: Name, other: Name) -> float:
    """Two names of several words."""
    suffixes = {name.suffix, other.suffix}
    if len(suffixes) > 1 and ("jr" in suffixes or "" not in suffixes):
        return 0.0
    short, long = sorted((name.words, other.words), key=len)
    if set(short) <= set(long) and (
        short[-1] == long[-1] or short[0] == long[0] or len(short) == len(long)
    ):
        return 1.0
    one, two = name.words[0], other.words[0]
    initial = min(len(one), len(two)) == 1 and one[0] == two[0]
    clipped = min(len(one), len(two)) > 2 and (one.startswith(two) or two.startswith(one))
    middles = name.words[1:-1] and other.words[1:-1] and name.words[1][0] != other.words[1][0]
    same_surname = name.words[-1] == other.words[-1] and not middles
    return 0.5 * (same_surname and (initial or clipped or is_nickname(one, two)))


def short_fit(name: Name, mentions: list[Mention], other: Name, group: Named) -> float:
    """A name of one word, and another that the group has."""
    word = name.words[0]
    takes_given = name.honorific in _BEFORE_GIVEN_NAMES
    husbands_name = is_husbands(other)
    if word == other.words[-1]:
        if name.honorific:
            return 1.0
        is_given = len(other.words) == 1 and word in word_table("given_names")
        titled_woman = group.gender == "female" and any(
            n.honorific in ("mrs", "miss", "lady") for n in group.names
        )
        return (0.05 if titled_woman and not is_given else 1.0) * (
            0.3 if other.suffix == "jr" else 1.0
        )
    if word == other.words[0] and not husbands_name:
        return 1.5 if takes_given else 0.2  # or a family name that comes first
    if word in other.words and not husbands_name:
        return 0.1
    # A nickname that the narration itself keeps using may well be someone else's name.
    narrated = sum(mention.quote is None for mention in mentions)
    is_given = len(other.words) > 1 or not other.honorific
    if takes_given and is_given and narrated <= max(2, len(mentions) / 10) and not husbands_name:
        return 0.01 * is_nickname(word, other.words[0])
    return 0.0


def honorific_fit(name: Name, count: int, group: Named) -> float:
    """Two honorifics are one person's only if one is a passing or neutral form of the other."""
    worn = Counter[str]()
    for other, uses in group.names.items():
        worn[other.honorific] += uses
    del worn[""]
    if not name.honorific or not worn:
        return 1.0
    if name.honorific in worn:
        return 3.0
    genders = word_table("honorifics")
    for honorific, uses in worn.items():
        neutral = "ms" in (honorific, name.honorific) or "unknown" in (
            genders[honorific],
            genders[name.honorific],
        )
        has_full_name = any(len(other.words) > 1 for other in group.names)
        both_habitual = min(uses, count) >= 3 and max(uses, count) >= HABITUAL
        wife = "mrs" in (honorific, name.honorific) and not group.gender == name.gender == "female"
        if (
            not neutral
            or both_habitual
            or wife
            or not (has_full_name or "ms" in (honorific, name.honorific))
        ):
            return 0.0
    return 0.1
