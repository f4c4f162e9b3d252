"""Places each name of an organization, with its short forms and acronyms."""

from __future__ import annotations

from ...english.names import Name, acronyms
from ...mentions.mention import Mention
from .group import Index


class Organizations(Index):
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
