"""Which predicted entities are right for each predicted quote."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from ...attribution.dialogue.script import Script
from ...attribution.speakers import Naming
from ...english.names import parse_name
from ...evaluation.matching import QuoteIndex, same_name
from ...results.storage import SpeakerData, read_quotes, read_speakers
from ..texts import Text

# What it counts for that an entity is a gold speaker: it is the source of their quote, is so only
# by "he" or "she", or has their name. A name that no speaker has counts for no one.
_SOURCE_VOTE, _PRONOUN_VOTE, _NAME_VOTE, _STRANGER_VOTE = 2, 0.05, 0.5, 0.1
_STRANGER = -1

Known = dict[int, int | None]  # the gold speaker of each predicted quote that the corpus has


@dataclass
class Target:
    """With no right entity among those on offer, the right choice is no one."""

    best: Set[int] = frozenset()
    tolerable: Set[int] = frozenset()  # right only if none of the best is on offer

    def among(self, entities: np.ndarray) -> list[bool]:
        offered = entities.tolist()
        right = self.tolerable if self.best.isdisjoint(offered) else self.best
        return [right.isdisjoint(offered), *(entity in right for entity in offered)]


def label(text: Text, script: Script) -> list[Target | None]:
    """None for a quote whose speaker the corpus does not give."""
    gold, known = read_quotes(text.gold), Known()
    lookup = QuoteIndex(gold)
    for n, quote in enumerate(script.candidates.mentions.quotes):
        if text.is_fiction and quote.type == "indirect":
            continue
        match = lookup.over(quote.pieces[:1] if text.is_fiction else quote.pieces)
        if match is not None:
            known[n] = gold[match].speaker
    find_targets = _fiction_targets if text.is_fiction else _news_targets
    targets = find_targets(script, read_speakers(text.gold), known)
    return [targets.get(n) for n in range(len(script))]


def _fiction_targets(
    script: Script, speakers: list[SpeakerData], known: Known
) -> dict[int, Target]:
    """Of a character's entities, those that speak most are best, since splitting is an error."""
    entities_of: dict[int, dict[int, float]] = defaultdict(dict)
    for entity, votes in _votes(script, speakers, known).items():
        winner = max(votes, key=votes.__getitem__)
        entities_of[winner][entity] = votes[winner]
    of_speaker: dict[int | None, Target] = {}
    for speaker, own in entities_of.items():
        top = max(own.values())
        best = {entity for entity, count in own.items() if count >= top / 2}
        tolerable = {entity for entity, count in own.items() if count >= _NAME_VOTE}
        of_speaker[speaker] = Target(best, tolerable or best)
    return {quote: of_speaker.get(speaker, Target()) for quote, speaker in known.items()}


def _votes(
    script: Script, speakers: list[SpeakerData], known: Known
) -> dict[int, dict[int, float]]:
    """For each entity, how much shows that it is each gold speaker."""
    references = script.references
    by_name = {
        parse_name(alias): n
        for n, each in enumerate(speakers)
        for alias in (each.name, *each.aliases)
    }
    by_end = {end: n for n, each in enumerate(speakers) for _, end in each.mentions}
    votes: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for mention, entity in zip(references.mentions, references.entity.tolist(), strict=True):
        if mention.name or mention.members:
            bearer = by_name.get(parse_name(mention.text), by_end.get(mention.end, _STRANGER))
            votes[entity][bearer] += _STRANGER_VOTE if bearer == _STRANGER else _NAME_VOTE
    for quote, speaker in known.items():
        if speaker is not None and (source := references.source[quote]) >= 0:
            is_guess = references.mentions[source].pronoun in ("he", "she")
            entity = int(references.entity[source])
            votes[entity][speaker] += _PRONOUN_VOTE if is_guess else _SOURCE_VOTE
    return votes


def _news_targets(script: Script, speakers: list[SpeakerData], known: Known) -> dict[int, Target]:
    """A named speaker is known by the name, and another by the sources of their quotes."""
    references, naming = script.references, Naming(script.candidates)
    ours = [naming.speaker(entity) for entity in script.candidates.entities]
    attributed = {quote: speaker for quote, speaker in known.items() if speaker is not None}
    right = [_namesakes(gold, ours) for gold in speakers]  # for all of a speaker's quotes
    own_source: dict[int, set[int]] = defaultdict(set)  # for one quote
    for quote, speaker in attributed.items():
        source, entity = references.source[quote], int(references.source_entity[quote])
        if source < 0 or speakers[speaker].named or ours[entity].named:
            continue
        own_source[quote].add(entity)
        if references.mentions[source].form == "description" and not _is_vague(speakers[speaker]):
            right[speaker].add(entity)
    return {
        quote: Target(right[speaker] | own_source[quote])
        for quote, speaker in attributed.items()
        if references.source[quote] >= 0 or not _is_vague(speakers[speaker])
    }


def _namesakes(gold: SpeakerData, ours: list[SpeakerData]) -> set[int]:
    if not gold.named:
        return set()
    named = (n for n, each in enumerate(ours) if each.named)
    return {n for n in named if same_name(gold.name, ours[n].name, gold.kind)}


def _is_vague(gold: SpeakerData) -> bool:
    """Such a label may cover several speakers, so only a quote's own source can match it."""
    return not gold.named and gold.kind == "other"
