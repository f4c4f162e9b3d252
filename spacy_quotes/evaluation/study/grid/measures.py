"""What is counted in each text. Counts add up, so texts can be resampled."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import astuple

from ....attribution.method import Answer
from ....candidates.entities import Entity
from ....candidates.finder import Candidates
from ....corpora.gold import CHAINS, has_all
from ....english.words import word_table
from ....papers.methods.learners.alignment import Chains, best_overlaps
from ...coref_metrics import CONLL
from ...coref_scores import CorefTally
from ...matching import one_to_one
from .texts import Text

Counts = tuple[float, ...]


class Aligned:
    """A text's gold speakers among one resolver's chains."""

    def __init__(self, text: Text, candidates: Candidates) -> None:
        chains, quotes = Chains(candidates), candidates.mentions.quotes
        self._text = text
        self._wanted = {name: [*map(chains.at, places)] for name, places in text.places.items()}
        self._gold_of = best_overlaps(quotes, text.gold.quotes)
        self._found_for = best_overlaps(text.gold.quotes, quotes)

    def answers(self, alignment: str) -> list[Answer | None]:
        """To learn from: one for each of the candidates' quotes."""
        known = {n: Answer(self._wanted[alignment][n], None) for n in self._text.scored}
        return [None if index is None else known.get(index) for index in self._gold_of]

    def unaligned(self, alignment: str) -> Counts:
        scored = self._text.scored
        return sum(self._wanted[alignment][n] is None for n in scored), len(scored)

    def accuracy(self, alignment: str, chosen: list[Entity | None]) -> Counts:
        """A speaker without a chain is wrong, as is a quote that was not found."""
        wanted = self._wanted[alignment]
        right = sum(entity is wanted[n] for n, entity in self._given(chosen))
        return right, len(self._text.scored)

    def paired(self, chosen: list[Entity | None]) -> Counts:
        """Each chain may stand for one speaker only, so merging them gains nothing."""
        pairs = [(entity, self._text.gold.quotes[n].speaker) for n, entity in self._given(chosen)]
        speaker_of = one_to_one(pairs)
        return sum(speaker_of.get(e) == speaker for e, speaker in pairs), len(self._text.scored)

    def _given(self, chosen: list[Entity | None]) -> Iterator[tuple[int, Entity]]:
        for number in self._text.scored:
            if (index := self._found_for[number]) is not None and (entity := chosen[index]):
                yield number, entity


def size(text: Text) -> Counts:
    """Texts, tokens, scored quotes, those with a gold source, and texts with every chain."""
    sourced = sum(bool(text.gold.quotes[n].source) for n in text.scored)
    return 1, len(text.doc), len(text.scored), sourced, has_all(text.doc, CHAINS)


def intrinsic(text: Text, candidates: Candidates) -> Counts:
    """The four counts of MUC, of B3 and of CEAF-e, on persons."""
    tally = CorefTally()
    tally.add(text.doc, [[m.label for m in entity.mentions] for entity in candidates.entities])
    return tuple(count for name in CONLL for count in astuple(tally.metrics[name]))


def lone_pronouns(candidates: Candidates) -> Counts:
    """Those linked to nothing, all pronouns, and the gendered ones and "you" among the first."""
    linked = {m for entity in candidates.entities if entity.mentions[1:] for m in entity.mentions}
    pronouns = [m for m in {*candidates.mentions.all, *candidates.entity_of} if m.pronoun]
    lone = [mention.pronoun for mention in pronouns if mention not in linked]
    return len(lone), len(pronouns), lone.count("he") + lone.count("she"), lone.count("you")


def clashing_honorifics(candidates: Candidates) -> Counts:
    """Mentions in chains with several honorifics, all mentions, and those with both genders'."""
    clashing = both = 0
    for entity in candidates.entities:
        worn = {mention.name.honorific for mention in entity.mentions if mention.name} - {""}
        genders = {word_table("honorifics").get(honorific) for honorific in worn}
        clashing += len(entity.mentions) * (len(worn) > 1)
        both += len(entity.mentions) * ({"male", "female"} <= genders)
    return clashing, len(candidates.entity_of), both
