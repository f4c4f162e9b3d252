"""Decides which names in a text are one person or one organization.

Full names are grouped first. Shorter forms then join the likeliest group that they fit, and
honorifics never clash within a group, as O'Keefe et al. (2013, section 8) urge.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..english.names import Name, acronyms, is_nickname, nicknames
from ..english.words import word_table
from ..mentions.mention import Mention, Mentions

_MOST_RIVALS = 16  # groups weighed for one name, which keeps thousands of names linear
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
        self.names[name] += len(mentions)
        if self.member is None or self.gender is None:
            shown = next((m.gender for m in mentions if m.gender), None)
            self.gender = name.honorific_gender or self.gender or shown


def group_names(mentions: Mentions) -> list[Named]:
    """Every name, and every description that the cast lists, is in exactly one group."""
    uses: dict[tuple[str, Name], list[Mention]] = defaultdict(list)
    members = [Named("person", member=n, gender=c.gender) for n, c in enumerate(mentions.cast)]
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
    people, organizations = _People(members, uses), _Organizations()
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
    def __init__(self, members: list[Named], uses: dict[tuple[str, Name], list[Mention]]) -> None:
        super().__init__()
        self.groups += members
        self._uses = uses
        for member in members:
            self.enter(member, (word for name in member.names for word in name.words))

    def place(self, name: Name, mentions: list[Mention]) -> None:
        words = [
            *name.words,
            *(sorted(nicknames().get(name.words[0], ())) if len(name.words) == 1 else ()),
        ]
        weights = {g: self._weight(name, mentions, g) for g in self.having(words)}
        self.join_best(name, mentions, weights)

    def _weight(self, name: Name, mentions: list[Mention], group: Named) -> float:
        """How likely the group is to be the one meant; 0 if it cannot be."""
        gender = name.honorific_gender or next((m.gender for m in mentions if m.gender), None)
        if gender and group.gender and gender != group.gender:
            return 0.0
        if len(name.words) > 1:
            fits = [_full_fit(name, other) for other in group.names if len(other.words) > 1]
            fit = (
                max(fits) if fits else float(any(o.words[0] == name.words[0] for o in group.names))
            )
        else:
            fit = max(_short_fit(name, mentions, other, group) for other in group.names)
        return fit * _honorific_fit(name, len(mentions), group) * self._prominence(name, group)

    def _prominence(self, name: Name, group: Named) -> float:
        """The uses of a given name count towards its owner, though they are placed later."""
        givens = {n.words[0] for n in group.names if len(n.words) > 1} - {name.words[0]}
        alone = sum(len(self._uses.get(("person", Name("", (given,))), ())) for given in givens)
        if not name.honorific:
            alone = -min(alone, len(group.mentions) / 2)  # who goes by it does not by the surname
        first = min(mention.paragraph for mention in group.mentions)
        return (len(group.mentions) + alone) * (1 + 2 / (1 + first))


def _full_fit(name: Name, other: Name) -> float:
    if name.suffix != other.suffix and "jr" in (name.suffix, other.suffix):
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
    husbands_name = (
        other.honorific == "mrs" and word_table("given_names").get(other.words[0]) == "male"
    )
    if word == other.words[-1]:
        if name.honorific:
            # A text that keeps saying "Mr. John Reed" beside "Mr. Reed" is telling two men apart.
            habitual = other.honorific == name.honorific and len(other.words) > 1
            return (
                0.0
                if habitual
                and min(group.names[other], len(mentions)) >= _HABITUAL
                and group.names[other] > 0.3 * len(group.mentions)
                else 1.0
            )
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
