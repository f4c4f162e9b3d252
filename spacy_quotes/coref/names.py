"""Decides which names in a text are one person or one organization.

Full names are grouped first. Shorter forms then join the likeliest group that they fit, and
honorifics never clash within a group, as O'Keefe et al. (2013, section 8) urge.
"""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..english.names import Name, acronyms, is_nickname, nicknames, parse_name
from ..english.words import word_table
from ..mentions.mention import Mention, Mentions
from .gender import SIGNS, lean_of_text

# Groups weighed for one name, and forms kept of one group, so that thousands of names stay linear.
_MOST_RIVALS, _MOST_FORMS = 16, 40
_DESCRIPTION = re.compile(r"\s*$|(the|an?) ", re.IGNORECASE)  # an alias that is no name
_FULL_NAME = 2.5  # log odds that a given name shows the gender
_PLAUSIBLE, _RUN = 0.1, 6  # a share of the best weight, and paragraphs
_OFTEN, _TOGETHER = 3, 0.02  # times, and as a share of the rarer name's uses
_HABITUAL = 8  # uses after which a form of a name is how the text tells someone from relatives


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
            return 0.995 * SIGNS[self.gender]
        lone_name = next((name.gender for name in self.names if name.gender), "")
        odds = _FULL_NAME * SIGNS[self.gender] if self.gender else SIGNS.get(lone_name, 0)
        return math.tanh((odds + lean_of_text(mentions, self.mentions)) / 2)


def group_names(mentions: Mentions) -> list[Named]:
    """Every name, and every description that the cast lists, is in exactly one group."""
    uses: dict[tuple[str, Name], list[Mention]] = defaultdict(list)
    members = [Named("person", member=n, gender=c.gender) for n, c in enumerate(mentions.cast)]
    for member, character in zip(members, mentions.cast, strict=True):
        aliases = (character.name, *character.aliases)
        member.names.update(
            {parse_name(alias): 0 for alias in aliases if not _DESCRIPTION.match(alias)}
        )
    shared = []
    for mention in mentions.all:
        if len(mention.members) == 1:
            _add_to_member(members[mention.members[0]], mention)
        elif mention.members:
            shared.append(mention)
        elif mention.name:
            uses[mention.kind, mention.name].append(mention)
    counts = [len(member.mentions) for member in members]
    for mention in shared:
        _add_to_member(members[max(mention.members, key=counts.__getitem__)], mention)
    people, organizations = _People(mentions, members, uses), _Organizations()
    for (kind, name), own in sorted(
        uses.items(), key=lambda use: _fullest_first(use[0][1], use[1])
    ):
        (people if kind == "person" else organizations).place(name, own)
    groups = [group for group in (*people.groups, *organizations.groups) if group.mentions]
    for group in groups:
        group.mentions.sort(key=lambda mention: mention.index)
    return groups


def _add_to_member(member: Named, mention: Mention) -> None:
    if mention.name:
        member.add(mention.name, [mention])
    else:
        member.mentions.append(mention)


def _fullest_first(name: Name, mentions: list[Mention]) -> tuple:
    return -min(len(name.words), 2), not name.honorific, -len(mentions), mentions[0].index


class _Index:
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


class _People(_Index):
    def __init__(
        self, mentions: Mentions, members: list[Named], uses: dict[tuple[str, Name], list[Mention]]
    ) -> None:
        super().__init__()
        self.groups += members
        self._mentions, self._uses, self._sources = mentions, uses, set(mentions.sources)
        for member in members:
            self.enter(member, (word for name in member.names for word in name.words))

    def place(self, name: Name, mentions: list[Mention]) -> None:
        words = [
            *name.words,
            *(sorted(nicknames().get(name.words[0], ())) if len(name.words) == 1 else ()),
        ]
        weights = {g: self._weight(name, mentions, g) for g in self.having(words)}
        if len(name.words) == 1 and sum(map(bool, weights.values())) > 1:
            lean = lean_of_text(self._mentions, mentions)
            weights = {
                g: w * math.exp(min(lean * SIGNS.get(g.gender or "", 0), 0))
                for g, w in weights.items()
            }
            mentions = _after_introductions(name, mentions, weights)
        if mentions:
            self.join_best(name, mentions, weights)

    def _weight(self, name: Name, mentions: list[Mention], group: Named) -> float:
        """How likely the group is to be the one meant; 0 if it cannot be."""
        gender = name.honorific_gender or next((m.gender for m in mentions if m.gender), None)
        clashes = gender and group.gender and gender != group.gender
        if clashes and not self._text_overrules(name, group):
            return 0.0
        if len(name.words) > 1:
            fits = [_full_fit(name, other) for other in group.names if len(other.words) > 1]
            fit = (
                max(fits) if fits else float(any(o.words[0] == name.words[0] for o in group.names))
            )
        else:
            fit = max(_short_fit(name, mentions, other, group) for other in group.names)
        fit *= _honorific_fit(name, len(mentions), group)
        if not fit or self._are_told_apart(name, mentions, group):
            return 0.0
        return fit * self._prominence(name, group)

    def _text_overrules(self, name: Name, group: Named) -> bool:
        """A given name's usual gender can be wrong: "Andrea Rossi ... he ... Mr. Rossi"."""
        is_guess = group.member is None and not any(n.honorific_gender for n in group.names)
        sign = SIGNS.get(name.honorific_gender or "", 0)
        return is_guess and sign * lean_of_text(self._mentions, group.mentions) > 0

    def _are_told_apart(self, name: Name, mentions: list[Mention], group: Named) -> bool:
        """Whether the way a long text uses two names that could be one person's shows two."""
        if len(mentions) < _OFTEN:
            return False
        others = group.mentions + self._by_given_name(name, group)
        if not name.honorific:  # "Miss Reed" may be Ann's sister at times, and says nothing of Ann
            others = [m for m in others if m.name and not m.name.honorific]
        if name.honorific in ("miss", "master"):  # the young go by either name, turn and turn about
            return False
        # A sentence seldom calls one person by two names.
        sentences = {(m.sentence, m.quote) for m in others if not m.vocative}
        together = len(sentences & {(m.sentence, m.quote) for m in mentions if not m.vocative})
        if together >= max(_OFTEN, _TOGETHER * min(len(mentions), len(others))):
            return True
        if len(name.words) > 1 or not name.honorific_gender:
            return False
        # People keep saying "Mr. John Reed" only where "Mr. Reed" is another man.
        spelled_out = [
            m
            for m in others
            if m.name and m.name.honorific == name.honorific and m.quote is not None
        ]
        if _HABITUAL <= len(spelled_out) <= len(mentions) / 2:
            return True
        # A narrator keeps to one form, so "Mr. Reed" beside "John" is father and son.
        by_given = [
            m for m in others if m.name and len(m.name.words) == 1 and m.name.words != name.words
        ]
        if name.honorific_gender == "female":
            return all(
                sum(m.quote is None for m in each) >= _HABITUAL for each in (mentions, by_given)
            )
        return all(
            sum(m in self._sources for m in each) >= _HABITUAL for each in (mentions, by_given)
        )

    def _by_given_name(self, name: Name, group: Named) -> list[Mention]:
        """Uses of the group's given names alone, which are placed later."""
        givens = {
            Name("", n.words[:1]) for n in group.names if len(n.words) > 1 and not _is_husbands(n)
        }
        waiting = givens - {Name("", name.words[:1]), *group.names}
        return [
            mention
            for given in sorted(waiting)
            for mention in self._uses.get(("person", given), ())
        ]

    def _prominence(self, name: Name, group: Named) -> float:
        count = sum(uses for other, uses in group.names.items() if name.words[-1] in other.words)
        by_given = len(group.mentions) - count + len(self._by_given_name(name, group))
        # Someone who goes by a given name is unlikely to go by the bare surname too.
        count = count + by_given if name.honorific else count - min(by_given, count // 2)
        first = min((mention.paragraph for mention in group.mentions[:_OFTEN]), default=0)
        is_surely_a_name = any(
            n.honorific or n.words[0] in word_table("given_names") for n in group.names
        )
        return max(count, 1) * (1 + 2 / (1 + first)) * (1 + is_surely_a_name)


def _after_introductions(
    name: Name, mentions: list[Mention], weights: dict[Named, float]
) -> list[Mention]:
    """Gives a run of uses to a namesake who was just named in full, and returns the other uses.

    That is only where the short name was not in use already.
    """
    best = max(weights.values())
    full = sorted(
        (m.paragraph, m.index, n)
        for n, group in enumerate(weights)
        for m in (group.mentions if weights[group] >= _PLAUSIBLE * best else ())
        if m.name and len(m.name.words) > 1
    )
    rivals, rest, owner, last = list(weights), [], None, -_RUN
    for mention in mentions:
        if mention.paragraph - last >= _RUN:
            place = bisect_left(full, (mention.paragraph, mention.index)) - 1
            is_recent = place >= 0 and mention.paragraph - full[place][0] < _RUN
            owner = rivals[full[place][2]] if is_recent else None
        last = mention.paragraph
        if owner is None or weights[owner] == best:
            rest.append(mention)
        else:
            owner.add(name, [mention])
            owner.doubt[name] = 0.3
    return rest


def _is_husbands(name: Name) -> bool:
    """ "Mrs. John Reed"."""
    return name.honorific == "mrs" and word_table("given_names").get(name.words[0]) == "male"


def _full_fit(name: Name, other: Name) -> float:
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


def _short_fit(name: Name, mentions: list[Mention], other: Name, group: Named) -> float:
    word = name.words[0]
    takes_given = name.honorific in (
        "",
        "miss",
        "sir",
        "lady",
        "lord",
        "aunt",
        "uncle",
        "master",
        "cousin",
    )
    husbands_name = _is_husbands(other)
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


def _honorific_fit(name: Name, count: int, group: Named) -> float:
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
        both_habitual = min(uses, count) >= 3 and max(uses, count) >= _HABITUAL
        wife = "mrs" in (honorific, name.honorific) and not group.gender == name.gender == "female"
        if (
            not neutral
            or both_habitual
            or wife
            or not (has_full_name or "ms" in (honorific, name.honorific))
        ):
            return 0.0
    return 0.1


class _Organizations(_Index):
    def place(self, name: Name, mentions: list[Mention]) -> None:
        weights = {
            group: len(group.mentions)
            * max(_organization_fit(name, other) for other in group.names)
            for group in self.having(name.words)
        }
        for group in weights:
            # A name is shortened after it is given. Before that, "Acme" is not "Acme Union".
            debut = group.mentions[0]
            is_earlier = mentions[0].index < debut.index and (
                mentions[0].paragraph or not debut.paragraph
            )
            if is_earlier and all(
                n.words[: len(name.words)] == name.words != n.words for n in group.names
            ):
                weights[group] = 0
        self.enter(self.join_best(name, mentions, weights), sorted(acronyms(name)))


def _organization_fit(name: Name, other: Name) -> float:
    short, long = sorted((name, other), key=lambda each: len(each.words))
    size = len(short.words)
    if short.words == long.words or (size == 1 and short.words[0] in acronyms(long)):
        return 1.0
    if size == 1 and short.words[0] in ("house", "state", "senate", "congress"):
        return 0.0
    within = short.words in (long.words[:size], long.words[-size:])
    return 0.5 * (within and len(long.words) - size <= 2)
