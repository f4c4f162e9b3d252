"""The `dialogue` method."""

from __future__ import annotations

import numpy as np

from ...candidates.entities import Entity
from ...candidates.finder import Candidates
from ...results.cast import Cast
from ...results.wording import fold
from ...weights import DIALOGUE
from ..confidence import calibrated
from ..method import Choice, Method
from ..speakers import Naming
from .conversation import Conversation
from .hints import explain

RUN, MARGIN = 32, 10  # quotes decided at a time, and those on either side that are read with them

_LISTED = 3  # speakers of a quote
_NEGLIGIBLE = 1e-4  # the chance of a speaker
_ADDRESSED = 0.3  # the least chance of an addressee


class DialogueMethod(Method):
    def answer(self, candidates: Candidates) -> list[Choice]:
        return calibrated(candidates, super().answer(candidates))

    def choose(self, candidates: Candidates) -> list[Choice]:
        if not candidates.entities or not candidates.mentions.quotes:
            return [Choice(None)] * len(candidates.mentions.quotes)
        conversation, entities = Conversation(candidates), candidates.entities
        disallowed = _heed_user(conversation)
        speakers, chances, addressees = _decide(conversation)
        hints = explain(conversation, speakers[:, 0])
        choices = []
        for *listed, addressee, hint in zip(
            speakers.tolist(), chances.tolist(), addressees.tolist(), hints, strict=True
        ):
            likeliest = [(entities[n], chance) for n, chance in zip(*listed, strict=True) if n >= 0]
            hearer = entities[addressee] if addressee >= 0 else None
            choices.append(
                Choice(*likeliest[0], hint, tuple(likeliest[1:]), hearer)
                if likeliest and likeliest[0][0] not in disallowed
                else Choice(None)
            )
        return choices


def _heed_user(conversation: Conversation) -> set[Entity]:
    """Pins the speakers of corrected quotes, and silences those whom the cast does not allow.

    One whom the text tags as a speaker stays in the running, or their words would go to another.
    Those are returned, and their quotes get no one.
    """
    candidates = conversation.candidates
    cast = candidates.mentions.cast
    restricts = isinstance(cast, Cast) and cast.restricts
    if not restricts and not candidates.pinned:
        return set()
    naming, numbers, disallowed = Naming(candidates), dict[str, int](), set()
    sources = set(conversation.references.source_entity.tolist())
    for number, entity in sorted(enumerate(candidates.entities), key=lambda e: len(e[1].mentions)):
        numbers[fold(name := naming.speaker(entity).name)] = number
        if isinstance(cast, Cast) and not cast.allows(name):
            disallowed.add(entity)
            # A pronoun that was taken for a banned name is someone else.
            is_guess = fold(name) in cast.banned and not conversation.entities.has_tags[number]
            conversation.is_silent[number] = is_guess or number not in sources
    for quote, name in candidates.pinned.items():
        if (number := numbers.get(fold(name), -1)) >= 0:
            conversation.pinned[quote], conversation.is_silent[number] = number, False
            disallowed.discard(candidates.entities[number])
    return disallowed


def _decide(conversation: Conversation) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each quote's likeliest entities, their chances, and its addressee. No one is -1."""
    network = conversation.candidates.mentions.reading.models.network(DIALOGUE)
    count = len(conversation)
    speakers, chances = np.full((count, _LISTED), -1), np.zeros((count, _LISTED))
    addressees = np.full(count, -1)
    for start in range(0, count, RUN):
        run = slice(start, min(start + RUN, count))
        with_margins = slice(max(start - MARGIN, 0), min(run.stop + MARGIN, count))
        entities = conversation.present(with_margins)
        if not len(entities):
            continue
        outputs = network(conversation.inputs(with_margins, entities))
        speaks, hears = (each[start - with_margins.start :][:RUN] for each in outputs)
        own = speaks[:, 1:]
        best = np.argsort(-own, axis=1, kind="stable")[:, :_LISTED]
        chances[run, : best.shape[1]] = listed = np.take_along_axis(own, best, axis=1)
        speakers[run, : best.shape[1]] = np.where(listed > _NEGLIGIBLE, entities[best], -1)
        hears = hears[:, 1:] * (entities != speakers[run, :1])
        addressees[run] = np.where(hears.max(axis=1) > _ADDRESSED, entities[hears.argmax(1)], -1)
    return speakers, chances, addressees
