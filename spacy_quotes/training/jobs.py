"""Fits the choice of each person's role and organization, on the news that labels them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import srsly

from ..attribution.jobs.finding import MODEL, JobFinder
from ..attribution.jobs.roles import role_options
from ..attribution.speakers import Naming
from ..candidates.entities import Entity
from ..corpora.gold import SPEECH, has_all
from ..detection.choosing import Features, Weights, choose
from ..evaluation.matching import name_words, same_name
from ..results.storage import SpeakerData, read_speakers
from ..tagging.reading import Tag
from ..weights import SHIPPED
from .choices import Option, fit_choice
from .texts import Text

_FEWEST_PEOPLE = 500  # with fewer, the shipped weights are the better guess
_FEWEST_USES = 4  # of a feature; a rarer one may hold a name
_DECAY, _NEGLIGIBLE = 1.5, 0.03
_SEEN = "seen "


class _Person(NamedTuple):
    finder: JobFinder
    entity: Entity
    gold: SpeakerData
    is_seen: bool  # by the encoder, in training

    def choice(self, options: dict[Tag | None, Features], wanted: str | None) -> list[Option]:
        """The encoder is surer of a text that it has seen, so there it gets further weights."""
        choice: list[Option] = []
        for tag, features in options.items():
            own, want = (set(name_words(each or "")) for each in (self.finder.text(tag), wanted))
            is_right = len(own & want) >= max(0.6 * len(want), 0.4 * len(own))
            names = (n for n in features if self.is_seen and n.startswith(("tagger", "none")))
            choice.append(({**features, **{_SEEN + n: features[n] for n in names}}, is_right))
        return choice


def train_jobs(texts: Iterable[Text], output: Path) -> None:
    news = (text for text in texts if has_all(text.gold, SPEECH) and not text.is_fiction)
    people = [person for text in news for person in _people(text)]
    weights = _fit(people) if len(people) >= _FEWEST_PEOPLE else srsly.read_json(SHIPPED / MODEL)
    srsly.write_json(output / MODEL, weights)


def _people(text: Text) -> Iterator[_Person]:
    candidates, labelled = text.candidates, read_speakers(text.gold)
    finder = JobFinder(candidates, naming := Naming(candidates))
    for entity in (each for each in candidates.entities if each.names):
        name = naming.speaker(entity).name
        for gold in labelled:
            if gold.kind == "person" and gold.named and same_name(gold.name, name, "person"):
                yield _Person(finder, entity, gold, not text.held_out)


def _fit(people: list[_Person]) -> Weights:
    roles = [role_options(each.finder.context, each.entity) for each in people]
    choices = [p.choice(own, p.gold.description) for p, own in zip(people, roles, strict=True)]
    weights, employers = _fitted(choices), []
    for person, options, choice in zip(people, roles, choices, strict=True):
        role, _ = choose(options, weights)
        if choice[list(options).index(role)][1]:  # another role would have another employer
            own = person.finder.employers.options(person.entity, role)
            employers.append(person.choice(own, person.gold.organization))
    return {"role": weights, "employer": _fitted(employers)}


def _fitted(choices: list[list[Option]]) -> dict[str, float]:
    uses = Counter(name for choice in choices for name in {n for own, _ in choice for n in own})
    kept = [
        [({n: own[n] for n in own if uses[n] >= _FEWEST_USES}, right) for own, right in choice]
        for choice in choices
    ]
    weights = fit_choice(kept, _DECAY).items()
    return {n: w for n, w in weights if not n.startswith(_SEEN) and abs(w) >= _NEGLIGIBLE}
