"""Chooses a person's role, and then the organization that it is in."""

from __future__ import annotations

from typing import NamedTuple

from ...candidates.entities import Entity
from ...candidates.finder import Candidates
from ...detection.choosing import Weights, choose
from ...tagging.reading import Tag
from ..speakers import Naming
from .context import Context
from .employers import Employers, is_joined
from .roles import role_options

MODEL = "jobs.json"


class Job(NamedTuple):
    description: str | None = None
    organization: str | None = None


class JobFinder:
    def __init__(self, candidates: Candidates, naming: Naming) -> None:
        self._naming = naming
        self.context = Context(candidates)
        self.employers, self._reading = Employers(self.context), self.context.reading

    def job(self, entity: Entity, weights: Weights) -> Job:
        role, _ = choose(role_options(self.context, entity), weights["role"])
        employer, _ = choose(self.employers.options(entity, role), weights["employer"])
        if role and employer and is_joined(self.context, role, employer):
            role = Tag(min(role.first, employer.first), max(role.stop, employer.stop), "role")
        body = self.employers.body(employer) if employer else None
        return Job(self.text(role), self._naming.name_of(body) if body else self.text(employer))

    def text(self, tag: Tag | None) -> str | None:
        """With the stop that ends "U.S." and the like."""
        if tag is None:
            return None
        before, last, after = map(self._reading.form, range(tag.stop - 2, tag.stop + 1))
        has_stop = before == after == "." and len(last) == 1
        return self._reading.text(tag.first, tag.stop + has_stop)
