"""What is reported of each speaker: name, job, pronouns and mentions."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..mentions.mention import Mention
from ..results.storage import SpeakerData
from .chains import final_chains
from .jobs.finding import MODEL, Job, JobFinder
from .method import Choice
from .speakers import Naming

_SURE_PRONOUN = 0.8  # the chance that a pronoun is the person's, below which it does not count
_AGREEMENT = 0.75  # the share of a person's pronouns that must be the same


def describe(
    candidates: Candidates, choices: list[Choice], entities: list[Entity]
) -> list[SpeakerData]:
    if not entities:
        return []
    naming, owned = Naming(candidates), final_chains(candidates, choices)
    jobs, weights = JobFinder(candidates, naming), candidates.mentions.reading.models.table(MODEL)
    speakers = []
    for entity in entities:
        speaker = naming.speaker(entity)
        job = jobs.job(entity, weights) if speaker.kind == "person" else Job()
        own = owned.get(entity) or dict.fromkeys(entity.mentions, 0.0)
        speakers.append(
            replace(
                speaker,
                description=job.description if speaker.named else None,
                organization=job.organization,
                pronouns=_pronouns(entity, own) if speaker.kind == "person" else None,
                mentions=sorted((mention.start, mention.end) for mention in own),
            )
        )
    return speakers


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
