"""The role and organization that a text gives each person."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..tagging.reading import Reading, Tag

# What may stand between a role and its employer in one phrase, as the words joined by spaces.
_AFTER_ROLE = re.compile(r"(?:of|for|at|in|with|to|from|on)(?: the)?|,")
_AFTER_EMPLOYER = re.compile(r"(?:'(?: s)?|\.)?")


class Job(NamedTuple):
    description: str | None = None
    organization: str | None = None


def find_jobs(candidates: Candidates) -> dict[Entity, Job]:
    """The tagger marks roles and employers, and points from each at the name of its holder."""
    reading = candidates.mentions.reading
    entity_at = {
        word: entity
        for mention, entity in candidates.entity_of.items()
        if mention.kind == "person" and mention.form != "pronoun" and reading.jobs
        for word in (range(mention.first, mention.stop) if mention.name else [mention.head])
    }
    held = defaultdict(list)
    for tag in reading.jobs:
        holders = (entity_at.get(word) for word in reading.votes("holder", tag.first, tag.stop))
        if holder := next(filter(None, holders), None):
            held[holder].append(tag)
    return {entity: _job(reading, tags) for entity, tags in held.items()}


def _job(reading: Reading, tags: list[Tag]) -> Job:
    """A role and an employer that stand together, or else the first of each."""
    roles, employers = ([t for t in tags if t.label == each] for each in ("role", "employer"))
    for role in roles[:3]:
        for employer in employers[:3]:
            if whole := _together(reading, role, employer):
                return Job(reading.text(*whole), _name(reading, employer))
    return Job(
        reading.text(*roles[0][:2]) if roles else None,
        _name(reading, employers[0]) if employers else None,
    )


def _together(reading: Reading, role: Tag, employer: Tag) -> tuple[int, int] | None:
    one, other = sorted((role, employer))
    between = " ".join(reading.words.forms[one.stop : min(other.first, one.stop + 4)])
    joins = (_AFTER_ROLE if one is role else _AFTER_EMPLOYER).fullmatch(between)
    return (one.first, other.stop) if joins else None


def _name(reading: Reading, employer: Tag) -> str:
    """With the stop that ends "U.S." and the like."""
    is_abbreviated = reading.form(employer.stop - 2) == "." == reading.form(employer.stop)
    return reading.text(employer.first, employer.stop + is_abbreviated)
