"""Places each name of a person, by its fit and by how the text uses it."""

from __future__ import annotations

import math
from bisect import bisect_left

from ...english.names import GENDER_SIGNS, Name, nicknames
from ...english.words import word_table
from ...mentions.mention import Mention, Mentions
from ..gender import lean_of_text
from .fits import HABITUAL, full_fit, honorific_fit, is_husbands, short_fit
from .group import Index, Named

_PLAUSIBLE, _RUN = 0.1, 6  # a share of the best weight, and paragraphs
_OFTEN, _TOGETHER = 3, 0.02  # times, and as a share of the rarer name's uses


class People(Index):
    def __init__(
        self, mentions: Mentions, members: list[Named], uses: dict[tuple[str, Name], list[Mention]]
    ) -> None:
        super().__init__()
        self.groups += members
        self._mentions, self._uses, self._sources = mentions, uses, set(mentions.sources)
        self._is_story = _is_story(mentions)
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
                g: w * math.exp(min(lean * GENDER_SIGNS.get(g.gender or "", 0), 0))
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
            fits = [full_fit(name, other) for other in group.names if len(other.words) > 1]
            fit = (
                max(fits) if fits else float(any(o.words[0] == name.words[0] for o in group.names))
            )
        else:
            fit = max(short_fit(name, mentions, other, group) for other in group.names)
        fit *= honorific_fit(name, len(mentions), group)
        if not fit or self._are_told_apart(name, mentions, group):
            return 0.0
        return fit * self._prominence(name, group)

    def _text_overrules(self, name: Name, group: Named) -> bool:
        """A given name's usual gender can be wrong: "Andrea Rossi ... he ... Mr. Rossi"."""
        is_guess = group.member is None and not any(n.honorific_gender for n in group.names)
        sign = GENDER_SIGNS.get(name.honorific_gender or "", 0)
        return is_guess and sign * lean_of_text(self._mentions, group.mentions) > 0

    def _are_told_apart(self, name: Name, mentions: list[Mention], group: Named) -> bool:
        """Whether the way a long text uses two names that could be one person's shows two."""
        if len(mentions) < 2:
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
        if HABITUAL <= len(spelled_out) <= len(mentions) / 2:
            return True
        # A narrator keeps to one form, so "Mr. Reed" beside "John" is father and son.
        by_given = [
            m for m in others if m.name and len(m.name.words) == 1 and m.name.words != name.words
        ]
        if name.honorific_gender == "female":
            # In a short story, a few uses of "Mrs. Reed" and of "Ann" show mother and daughter.
            few = min(max((len(mentions) + len(by_given)) // 10, 2), HABITUAL)
            needed = few if self._is_story else HABITUAL
            return all(sum(m.quote is None for m in own) >= needed for own in (mentions, by_given))
        return all(
            sum(m in self._sources for m in each) >= HABITUAL for each in (mentions, by_given)
        )

    def _by_given_name(self, name: Name, group: Named) -> list[Mention]:
        """Uses of the group's given names alone, which are placed later."""
        givens = {
            Name("", n.words[:1]) for n in group.names if len(n.words) > 1 and not is_husbands(n)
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


def _is_story(mentions: Mentions) -> bool:
    """A story says "he" and "she" more often than it names anyone, and the news does not."""
    pronouns = sum(mention.head_word in ("he", "she") for mention in mentions.all)
    return pronouns > sum(mention.form == "name" for mention in mentions.all)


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
