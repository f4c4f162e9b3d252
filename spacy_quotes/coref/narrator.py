"""The first-person narrator, who is one character, and their name where the text gives it."""

from __future__ import annotations

from collections import Counter

from ..mentions.mention import Mention, Mentions
from .names import Named

_INTRODUCTIONS = (
    ("my", "name", "is"),
    ("my", "name", "was"),
    ("call", "me"),
    ("i", "am", "called"),
)
_NARRATED_SHARE = 0.15  # a narrator's name is spoken by others, and hardly ever in the narration


def is_narrator(mention: Mention) -> bool:
    return mention.pronoun == "i" and mention.quote is None


def narrators_name(mentions: Mentions, groups: list[Named]) -> Named | None:
    if any(character.narrator for character in mentions.cast):
        return next(
            (g for g in groups if g.member is not None and mentions.cast[g.member].narrator), None
        )
    own_quotes = {n for n, source in enumerate(mentions.sources) if source and is_narrator(source)}
    votes: Counter[Named] = Counter()
    for group in (group for group in groups if group.kind == "person"):
        if any(m.quote is None and _is_introduced(mentions, m) for m in group.mentions):
            return group
        narrated = sum(mention.quote is None for mention in group.mentions)
        for mention in group.mentions if narrated <= _NARRATED_SHARE * len(group.mentions) else ():
            if mention.vocative and mention.quote is not None:
                answered = not own_quotes.isdisjoint((mention.quote - 1, mention.quote + 1))
                votes[group] += -2 if mention.quote in own_quotes else answered
    needed = max(2, len(own_quotes) / 100)
    return next((group for group, count in votes.most_common(1) if count >= needed), None)


def _is_introduced(mentions: Mentions, name: Mention) -> bool:
    forms = mentions.reading.words.forms
    before = tuple(form.lower() for form in forms[max(name.first - 3, 0) : name.first])
    if before[-2:] == ("i", ",") and name.role == "appositive":
        return True
    return any(before[-len(words) :] == words for words in _INTRODUCTIONS)
