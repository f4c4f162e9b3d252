"""The names of one person or organization, and an index of such groups."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...english.names import GENDER_SIGNS, Name
from ...mentions.mention import Mention, Mentions
from ..gender import lean_of_text

# Groups weighed for one name, and forms kept of one group, so that thousands of names stay linear.
_MOST_RIVALS, _MOST_FORMS = 16, 40
_FULL_NAME = 2.5  # log odds that a given name shows the gender


@dataclass(eq=False)
class Named:
    """Someone with a name, and the mentions that use it."""

    kind: str
    mentions: list[Mention] = field(default_factory=list)
    names: Counter[Name] = field(default_factory=Counter)
    member: int | None = None  # in the cast
    gender: str | None = None  # where the cast, an honorific or a full name shows it
    doubt: dict[Name, float] = field(default_factory=dict)  # that a name means someone else

    def add(self, name: Name, mentions: list[Mention]) -> None:
        self.mentions += mentions
        if name in self.names or len(self.names) < _MOST_FORMS:
            self.names[name] += len(mentions)
        if self.member is None or self.gender is None:
            shown = next((m.gender for m in mentions if m.gender), None)
            self.gender = name.honorific_gender or self.gender or shown

    def femaleness(self, mentions: Mentions) -> float:
        """From -1 for surely male to 1 for surely female."""
        if self.kind != "person" or self.gender == "nonbinary":
            return 0.0
        if self.gender and (self.member is not None or any(n.honorific_gender for n in self.names)):
            return 0.995 * GENDER_SIGNS[self.gender]
        lone_name = next((name.gender for name in self.names if name.gender), "")
        odds = (
            _FULL_NAME * GENDER_SIGNS[self.gender]
            if self.gender
            else GENDER_SIGNS.get(lone_name, 0)
        )
        return math.tanh((odds + lean_of_text(mentions, self.mentions)) / 2)


class Index:
    """Groups, looked up by the words of their names."""

    def __init__(self) -> None:
        self.groups: list[Named] = []
        self._by_word: dict[str, dict[Named, None]] = defaultdict(dict)

    def enter(self, group: Named, words: Iterable[str]) -> None:
        for word in words:
            if len(self._by_word[word]) < _MOST_RIVALS:
                self._by_word[word][group] = None

    def having(self, words: Iterable[str]) -> list[Named]:
        return list({g: None for word in words for g in self._by_word.get(word, ())})

    def join_best(self, name: Name, mentions: list[Mention], weights: dict[Named, float]) -> Named:
        if any(weights.values()):
            group = max(weights, key=weights.__getitem__)
            group.doubt[name] = 1 - weights[group] / sum(weights.values())
        else:
            self.groups.append(group := Named(mentions[0].kind))
        group.add(name, mentions)
        self.enter(group, name.words)
        return group
