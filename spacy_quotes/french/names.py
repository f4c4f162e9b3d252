"""Decides which French names in a text have one bearer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..results.cast import Character
from ..results.wording import fold
from .mention import Mention

_CIVILITIES = frozenset({"monsieur", "madame", "mademoiselle"})
_MOST_RIVALS = 16  # bearers of one word that are weighed, which keeps long texts linear
_SURE = 0.75  # the share of a name's uses that must agree on its gender or kind


@dataclass(eq=False)
class Bearer:
    mentions: list[Mention] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    gender: str | None = None
    kind: str | None = None
    member: int | None = None  # in the cast


def group_names(mentions: list[Mention], cast: list[Character]) -> list[Bearer]:
    """The members of the cast, in its order, and then the bearers of all other names."""
    bearers = [
        Bearer(gender=c.gender, kind=c.kind or "person", member=n) for n, c in enumerate(cast)
    ]
    listed = {fold(a): b for b, c in zip(bearers, cast, strict=True) for a in (c.name, *c.aliases)}
    by_word: dict[str, list[Bearer]] = defaultdict(list)
    for alias, bearer in listed.items():
        _enter(bearer, alias.split(), by_word)
    uses: dict[tuple, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.form != "pronoun" and mention.definite is not False:
            member = listed.get(fold(mention.text))
            if member or mention.name:
                uses[member, mention.name, mention.nouns].append(mention)
    for (member, name, titles), own in sorted(uses.items(), key=_fullest_first):
        gender = _agreed(mention.gender for mention in own)
        rivals = [rival for word in _words(own[0]) for rival in by_word[word]]
        bearer = member or _likeliest(rivals, own[0], gender) or Bearer()
        if bearer.member is None and not bearer.mentions:
            bearers.append(bearer)
        bearer.mentions += own
        bearer.titles.update(titles[:1] if not name else titles)
        bearer.gender = bearer.gender or (gender if titles else None)
        _enter(bearer, _words(own[0]), by_word)
    for bearer in bearers:
        bearer.gender = bearer.gender or _agreed(mention.gender for mention in bearer.mentions)
        is_titled = any(m.nouns and m.kind == "person" for m in bearer.mentions)
        kind = "person" if is_titled else _agreed(mention.kind for mention in bearer.mentions)
        bearer.kind = bearer.kind or kind
    return bearers


def _fullest_first(use: tuple[tuple, list[Mention]]) -> tuple:
    (member, name, titles), mentions = use
    return member is None, not titles, -len(name), -len(mentions), mentions[0].start


def _words(mention: Mention) -> list[str]:
    return " ".join(mention.name).split()


def _enter(bearer: Bearer, words: list[str], by_word: dict[str, list[Bearer]]) -> None:
    for word in words:
        if word not in bearer.words and len(by_word[word]) < _MOST_RIVALS:
            by_word[word].append(bearer)
        bearer.words.add(word)


def _likeliest(rivals: list[Bearer], mention: Mention, gender: str | None) -> Bearer | None:
    """A bare surname is the man's, as "Goriot" is "M. Goriot" and not his wife."""
    words = set(_words(mention))

    def fits(bearer: Bearer) -> bool:
        if len((bearer.titles | {*mention.nouns}) & _CIVILITIES) > 1:
            return False
        shows_gender = mention.nouns or len(words) > 1  # by a title or a given name
        if shows_gender and gender and bearer.gender and gender != bearer.gender:
            return False
        return words <= bearer.words or bearer.words <= words

    def prominence(bearer: Bearer) -> tuple[bool, int]:
        return bearer.gender == (gender if mention.nouns else "male"), len(bearer.mentions)

    return max(filter(fits, rivals), key=prominence, default=None)


def _agreed(votes: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, votes))
    return next((vote for vote, n in counts.items() if n >= _SURE * counts.total()), None)
