"""The bodies and places that a person's role may be in, and what speaks for each."""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import chain

from ...candidates.entities import Entity
from ...detection.choosing import Features
from ...english.words import word_set
from ...mentions.mention import Mention
from ...mentions.titles import is_title_noun
from ...tagging.reading import Reading, Tag
from .context import Context, around, gap, nearest, pattern

_USUAL = 3  # bodies and places that a text names most, which are weighed for everyone in it
_INTRODUCTION = 3  # uses of a name
_LONGEST_JOIN = 8  # words
_JOINS = ("of", "for", "at", "in", "with", "to", "from", "on")


class Employers:
    def __init__(self, context: Context) -> None:
        self._context, self._reading = context, (reading := context.reading)
        tagged = {_whole(reading, tag) for tag in reading.jobs if tag.label == "employer"}
        taken = {word for tag in tagged for word in range(tag.first, tag.stop)}
        names = (n for n in reading.names if n.label != "person" and n.first not in taken)
        tags = tagged.union(_whole(reading, name) for name in names)
        self._tags = sorted(tag for tag in tags if _may_be_body(reading.text(*tag[:2])))
        uses = defaultdict[object, list[Tag]](list)
        for tag in self._tags:
            uses[self.body(tag) or reading.text(tag.first, tag.stop).lower()].append(tag)
        self._uses = {tag: own for own in uses.values() for tag in own}  # of the same body
        ranked = [own[0] for own in sorted(uses.values(), key=len, reverse=True)]
        self._usual = [
            [tag for tag in ranked if self._kind(tag) == kind][:_USUAL]
            for kind in ("organization", "other")
        ]

    def body(self, tag: Tag) -> Entity | None:
        """The organization of which these words are a whole name."""
        mention = self._context.mention_at.get(tag.first)
        is_whole = mention and mention.name and (mention.first, mention.stop) == tag[:2]
        return self._context.entity_at(tag.first) if is_whole else None

    def options(self, entity: Entity, role: Tag | None) -> dict[Tag | None, Features]:
        """One use of each body: that nearest to the role, or else to the person's name."""
        names = entity.names[:_INTRODUCTION] or entity.mentions[:1]
        anchor = role or Tag(names[0].first, names[0].stop, "")
        places = [anchor.first, *(name.first for name in names)]
        near = (tag for word in places for tag in around(self._tags, word))
        tags = sorted({nearest(self._uses[tag], anchor) for tag in chain(near, *self._usual)})
        noun = self._reading.form(role.stop - 1).lower() if role else "no role"
        owner = _owner(self._reading, role) if role else None
        sort = "no role" if not role else "role" if owner is None else "owned"
        speaks = self._context.speaks(entity)
        none = {f"none, {sort}": 1.0, f"none, {noun}": 1.0, "none, speaks": speaks}
        earlier = [t for t in tags if t.stop <= anchor.first and self._kind(t) == "organization"]
        options: dict[Tag | None, Features] = {None: none}
        for tag in tags:
            standing = self._of_body(tag, owner) | {"last named": [tag] == earlier[-1:]}
            options[tag] = {
                f"{noun}, {self._kind(tag)}": 1.0,
                **standing,
                **{f"{sort}, {name}": value for name, value in standing.items()},
                **self._beside_role(tag, anchor, names),
                **self._beside_name(tag, entity, names),
            }
        return options

    def _kind(self, tag: Tag) -> str:
        name = self._reading.name_at(tag.stop - 1)
        return name.label if name else "no name"

    def _of_body(self, tag: Tag, owner: int | None) -> dict[str, float]:
        uses, kind = self._uses[tag], self._kind(tag)
        features = {
            kind: 1.0,
            "uses": math.log(len(uses)),
            f"most used {kind}": any(own[:1] == uses[:1] for own in self._usual),
            "first named": uses[0] == self._tags[0],
        }
        if owner is not None:
            words, body = self._reading.text(tag.first, tag.stop).lower().split(), self.body(tag)
            features["has the noun"] = self._reading.form(owner).lower() in words
            features["referred to"] = body is not None and self._context.entity_at(owner) is body
        return features

    def _beside_role(self, tag: Tag, role: Tag, names: list[Mention]) -> dict[str, float]:
        context, reading = self._context, self._reading
        side, words = context.between(role, tag)
        features = {
            "tagger: tagged": tag.label == "employer",
            "tagger: job": context.odds_of_job(tag),
            "modifies": reading.form(tag.stop) == "-" or reading.form(tag.stop)[:1].isupper(),
            f"{side}, gap": math.log1p(len(words)) / 2,
        }
        if reading.sentences[tag.first] != reading.sentences[role.first]:
            return features | {f"{side}, far": 1.0}
        inside = range(min(role.stop, tag.stop), max(role.first, tag.first))
        people = (m for m in around(context.people, role.first) if m not in names)
        return features | {
            f"{side}, {pattern(words)}": 1.0,
            "in the sentence": 1.0,
            "joined": is_joined(context, role, tag),
            "over a body": any(other.first in inside for other in around(self._tags, role.first)),
            "over a person": any(person.first in inside for person in people),
        }

    def _beside_name(self, tag: Tag, entity: Entity, names: list[Mention]) -> dict[str, float]:
        pairs = ((name, nearest(self._uses[tag], name)) for name in names)
        name, use = min(pairs, key=lambda pair: gap(*pair))
        side, words = self._context.between(name, use)
        votes = (
            self._context.votes(each, entity) for each in (tag, use) if each.label == "employer"
        )
        return max(votes, key=lambda own: own["tagger: votes"], default={}) | {
            "tagger: job by the name": self._context.odds_of_job(use),
            f"{side} the name, {pattern(words) if len(words) < _LONGEST_JOIN else 'far'}": 1.0,
            "gap from the name": math.log1p(len(words)) / 2,
        }


def is_joined(context: Context, role: Tag, employer: Tag) -> bool:
    """Whether they are one phrase: "Acme's head", or "head of the Leeds-based charity Acme"."""
    side, words = context.between(role, employer)
    if side == "before":
        return words in ([], ["'"], ["'", "s"], ["."])
    is_plain = len(words) < _LONGEST_JOIN and all(w.isalnum() or w in "-'" for w in words)
    return words in ([], [","]) or (words[0] in _JOINS and is_plain)


def _owner(reading: Reading, role: Tag) -> int | None:
    """The word that stands for the body in "its head", "the firm's head" and "head of the firm"."""
    word = role.first - 1 - 2 * (reading.form(role.first - 2) == "'")
    if reading.form(word).lower() == "its" or (
        word < role.first - 1 and reading.form(word).islower()
    ):
        return word
    if reading.form(role.stop) in _JOINS and reading.form(role.stop + 1) == "the":
        return role.stop + 2 if reading.form(role.stop + 2).islower() else None
    return None


def _may_be_body(text: str) -> bool:
    return len(text) > 1 and not text.isdigit() and text.lower() not in word_set("function_words")


def _whole(reading: Reading, tag: Tag) -> Tag:
    """It does not end inside a name, nor at "Peru" in "Peru's National Zoo"."""
    start, end = (
        name if name and name.label != "person" else tag
        for name in map(reading.name_at, (tag.first, tag.stop - 1))
    )
    stop = end.stop - (end.stop - start.first > 1 and reading.form(end.stop - 1) == "'")
    stop -= 2 * (reading.words.forms[stop - 2 : stop] == ["'", "s"] and stop - 2 > start.first)
    owned = reading.name_at(stop + 2 * (reading.words.forms[stop : stop + 2] == ["'", "s"]))
    is_body = owned and owned.label == "organization" and not is_title_noun(reading, owned.stop - 1)
    is_body = is_body and reading.sentences[stop] == reading.sentences[stop - 1]
    return Tag(start.first, owned.stop if owned and is_body else stop, tag.label)
