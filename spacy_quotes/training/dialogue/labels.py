"""Which predicted entities are right for each predicted quote."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from ...attribution.dialogue.scene import Scene
from ...attribution.speakers import Naming
from ...english.names import parse_name
from ...evaluation.matching import QuoteIndex, same_name
from ...results.storage import SpeakerData, read_quotes, read_speakers
from ..texts import Text


@dataclass
class Answer:
    """With no right entity among those on offer, the right choice is no one."""

    best: set[int]
    tolerable: set[int]  # right only if none of the best is on offer

    def among(self, entities: np.ndarray) -> list[bool]:
        offered = entities.tolist()
        right = self.tolerable if self.best.isdisjoint(offered) else self.best
        return [right.isdisjoint(offered), *(entity in right for entity in offered)]


def label(text: Text, scene: Scene) -> list[Answer | None]:
    """None for a quote whose speaker the corpus does not give."""
    quotes, speakers = scene.candidates.mentions.quotes, read_speakers(text.gold)
    gold = read_quotes(text.gold)
    lookup = QuoteIndex(gold)
    matched = [
        lookup.over(quote.pieces[:1] if text.is_fiction else quote.pieces) for quote in quotes
    ]
    known = {n: gold[at].speaker for n, at in enumerate(matched) if at is not None}
    if text.is_fiction:
        known = {n: speaker for n, speaker in known.items() if quotes[n].type != "indirect"}
        by_speaker = _characters(scene, speakers, known)
        return [by_speaker[known[n]] if n in known else None for n in range(len(quotes))]
    named, unnamed = _news_speakers(scene, speakers, known)
    answers: list[Answer | None] = [None] * len(quotes)
    for n, speaker in known.items():
        if speaker is not None:
            own = {int(scene.entity[scene.source[n]])} & unnamed if scene.source[n] >= 0 else set()
            if (
                speakers[speaker].named
                or own
                or scene.source[n] >= 0
                or speakers[speaker].kind != "other"
            ):
                answers[n] = Answer(
                    named[speaker] | (set() if speakers[speaker].named else own), set()
                )
    return answers


def _characters(
    scene: Scene, speakers: list[SpeakerData], known: dict[int, int | None]
) -> dict[int | None, Answer]:
    """Of a character's entities, the one that speaks most is best, since splitting is an error."""
    owner = {
        parse_name(a): n for n, each in enumerate(speakers) for a in (each.name, *each.aliases)
    }
    gold_at = {end: n for n, each in enumerate(speakers) for _, end in each.mentions}
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for mention, entity in zip(scene.mentions, scene.entity.tolist(), strict=True):
        if mention.name or mention.members:
            speaker = owner.get(parse_name(mention.text), gold_at.get(mention.end))
            votes[entity][-1 if speaker is None else speaker] += 0.1 if speaker is None else 0.5  # type: ignore[assignment]
    for quote, speaker in known.items():
        if speaker is not None and scene.source[quote] >= 0:
            is_guess = scene.mentions[scene.source[quote]].pronoun in ("he", "she")
            votes[int(scene.entity[scene.source[quote]])][speaker] += 0.05 if is_guess else 2  # type: ignore[assignment]
    entities: dict[int, dict[int, float]] = defaultdict(dict)
    for entity, counts in votes.items():
        speaker, count = counts.most_common(1)[0]
        entities[speaker][entity] = count
    answers: dict[int | None, Answer] = defaultdict(lambda: Answer(set(), set()))
    for speaker, own in entities.items():
        top = max(own.values())
        best = {entity for entity, count in own.items() if count >= top / 2}
        answers[speaker] = Answer(
            best, {entity for entity, count in own.items() if count >= 0.5} or best
        )
    return answers


def _news_speakers(
    scene: Scene, speakers: list[SpeakerData], known: dict[int, int | None]
) -> tuple[dict[int, set[int]], set[int]]:
    """The right entities of each gold speaker, and all the entities without a name."""
    naming = Naming(scene.candidates)
    ours = [naming.speaker(entity) for entity in scene.candidates.entities]
    unnamed = {n for n, each in enumerate(ours) if not each.named}
    right = {
        number: {
            n
            for n, each in enumerate(ours)
            if each.named and gold.named and same_name(gold.name, each.name, gold.kind)
        }
        for number, gold in enumerate(speakers)
    }
    for quote, speaker in known.items():
        source = scene.source[quote]
        if speaker is None or source < 0 or scene.mentions[source].form != "description":
            continue
        if not speakers[speaker].named and speakers[speaker].kind != "other":
            right[speaker] |= {int(scene.entity[source])} & unnamed
    return right, unnamed
