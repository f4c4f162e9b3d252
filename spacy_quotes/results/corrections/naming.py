"""Whom a correction's name means, and what goes with a quote when it changes hands."""

from __future__ import annotations

from ..editing import Record, everyone, identity, pieces
from ..wording import fold, words

CORRECTION = "correction"  # the evidence of a corrected quote
_FIRST_PERSON = ("i", "me", "my", "mine", "myself")
_TITLES = {
    "mr": "he",
    "sir": "he",
    "lord": "he",
    "mrs": "she",
    "miss": "she",
    "ms": "she",
    "lady": "she",
}
_SUFFIXES = {"jr", "junior", "sr", "senior", "ii", "iii"}


def speaker_called(name: str, record: Record, quote: Record) -> Record:
    """The one person with this name, part of a name or alias. Anyone else is added."""
    people, wanted = list(everyone(record).values()), fold(name)
    current = quote["speaker"] and quote["speaker"]["id"]
    if same := [each for each in people if fold(each["name"]) == wanted]:
        return next((each for each in same if each["id"] == current), same[0])
    fitting = [
        each
        for each in people
        if (_is_part(name, each) or wanted in map(fold, each["aliases"])) and _could_be(name, each)
    ]
    if len(fitting) == 1:
        return fitting[0]
    added: Record = {
        "id": max((each["id"] for each in people), default=-1) + 1,
        "name": name,
        "named": not name[0].islower(),
        "kind": "person",
        "aliases": [],
        **dict.fromkeys(("description", "organization", "pronouns")),
        "mentions": [],
    }
    record["speakers"].append(added)
    return added


def hand_over(quote: Record, old: Record, new: Record) -> None:
    """The tag's "she" and the quote's "I" go with it, or training would learn the old mistake."""
    if quote["addressee"] and quote["addressee"]["id"] == new["id"]:
        quote["addressee"] = identity(old)
    source = quote["source"]
    if source and _names(source["text"], old) and not _names(source["text"], new):
        quote["cue"] = quote["source"] = source = None  # it is some other quote's tag
    own = list(zip(quote["spans"], pieces(quote), strict=False))

    def goes_along(start: int, end: int) -> bool:
        if source and source["start"] <= start and end <= source["end"]:
            return True
        inside = (text[start - a : end - a] for (a, b), text in own if a <= start and end <= b)
        return next(inside, "").lower() in _FIRST_PERSON

    moved = [mention for mention in old["mentions"] if goes_along(*mention)]
    old["mentions"] = [mention for mention in old["mentions"] if mention not in moved]
    new["mentions"] = sorted([*new["mentions"], *moved])


def _is_part(name: str, speaker: Record) -> bool:
    """Such as "Aker" of Nils Aker, but not of "Aker's office" or "the Aker campaign"."""
    is_name = speaker["named"] and speaker["kind"] == "person"
    return is_name and set(words(name)) < set(words(speaker["name"]))


def _could_be(name: str, speaker: Record) -> bool:
    """The models may have given a father's name to his son, or Miss Holt's to Mr. Holt."""
    given, own = words(name), words(speaker["name"])
    if not given or not own or _SUFFIXES.intersection(given) != _SUFFIXES.intersection(own):
        return False
    if given[1:] and own[0] == "mrs" and own[1:] == given:  # John Reed is Mrs. John Reed's husband
        return False
    if given[0] not in _TITLES:
        return True
    if own[0] in _TITLES:
        return given[0] == own[0] or {given[0], own[0]} in ({"ms", "mrs"}, {"ms", "miss"})
    titles = (_TITLES.get(word) for alias in speaker["aliases"] for word in words(alias)[:1])
    return {speaker["pronouns"], *titles} - {None, "they"} <= {_TITLES[given[0]]}


def _names(text: str, speaker: Record) -> bool:
    """Whether a source has a capitalised word of the speaker's name."""
    capitalised = words(" ".join(word for word in text.split() if word[0].isupper()))
    return speaker["named"] and not set(capitalised).isdisjoint(words(speaker["name"]))
