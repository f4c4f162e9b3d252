"""What is reported of each speaker: name, job, pronouns and mentions."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..mentions.mention import Mention
from ..results.storage import SpeakerData
from .jobs import Job, find_jobs
from .method import Choice
from .speakers import Naming

_SURE_PRONOUN = 0.8  # the chance that a pronoun is the person's, below which it does not count
_AGREEMENT = 0.75  # the share of a person's pronouns that must be the same


def describe(
    candidates: Candidates, choices: list[Choice], entities: list[Entity]
) -> list[SpeakerData]:
    naming, jobs, owned = Naming(candidates), find_jobs(candidates), _owned(candidates, choices)
    speakers = []
    for entity in entities:
        speaker, job = naming.speaker(entity), jobs.get(entity, Job())
        speakers.append(
            replace(
                speaker,
                description=(speaker.named and job.description) or speaker.description,
                organization=job.organization,
                pronouns=_pronouns(entity, owned[entity]) if speaker.kind == "person" else None,
                mentions=sorted((mention.start, mention.end) for mention in owned[entity]),
            )
        )
    return speakers


def _owned(
    candidates: Candidates, choices: list[Choice]
) -> dict[Entity | None, dict[Mention, float]]:
    """Each entity's mentions, with their chances.

    A pronoun that is a quote's source, and "I" inside it, are whoever turned out to speak it.
    """
    chosen_for = dict(zip(candidates.mentions.sources, choices, strict=True))
    owned: dict[Entity | None, dict[Mention, float]] = defaultdict(dict)
    for mention, entity in candidates.entity_of.items():
        if mention.quote is not None and mention.pronoun == "i":
            owned[choices[mention.quote].entity][mention] = choices[mention.quote].confidence
        elif mention.pronoun and (choice := chosen_for.get(mention)) and choice.entity:
            owned[choice.entity][mention] = choice.confidence
        else:
            owned[entity][mention] = 1.0
    return owned


def _pronouns(entity: Entity, chances: dict[Mention, float]) -> str | None:
    """Only what the text uses. "They" must be the tag of one named person's own words."""
    is_one = bool(entity.names) and not any(mention.plural for mention in entity.names)
    counts = Counter(
        mention.pronoun
        for mention, chance in chances.items()
        if chance >= _SURE_PRONOUN
        and (mention.pronoun in ("he", "she") or (mention.pronoun == "they" and is_one))
    )
    usual = (word for word, count in counts.items() if count >= _AGREEMENT * counts.total())
    return next(usual, None)
