"""The mentions that are in chains, and the entities that each may refer to."""

from __future__ import annotations

import numpy as np

from ...candidates.finder import Candidates
from ...mentions.mention import Mention
from ...mentions.table import DESCRIPTION, HE, NAME, SHE, I, MentionTable

OPTIONS = 4  # entities that a mention may belong to


class References:
    """Mentions are numbered in the order of the text, and entities as in the candidates."""

    def __init__(self, candidates: Candidates) -> None:
        self.mentions = sorted(candidates.entity_of, key=lambda m: (m.first, m.stop))
        self.table = table = MentionTable(candidates.mentions.reading, self.mentions)
        self.options, self.chances = _options(candidates, self.mentions)
        self.entity = self.options[:, 0]

        # Each quote's source and its entity, or -1.
        number: dict[Mention | None, int] = {m: n for n, m in enumerate(self.mentions)}
        self.source = np.array([number.get(m, -1) for m in candidates.mentions.sources])
        self.source_entity = np.where(self.source >= 0, self.entity[self.source], -1)
        self.is_source = np.zeros(len(self.mentions), bool)
        self.is_source[self.source[self.source >= 0]] = True

        # The mentions in the narration that may be of a single speaker.
        is_single = is_any(table.cls, NAME, DESCRIPTION, I, HE, SHE) & (table.plural == 0)
        self.narrated = np.flatnonzero((table.quote < 0) & is_single)


def is_any(values: np.ndarray, *wanted: int) -> np.ndarray:
    """As `np.isin`, which is slow to start."""
    return (values == np.array(wanted)[:, None]).any(axis=0)


def _options(candidates: Candidates, mentions: list[Mention]) -> tuple[np.ndarray, np.ndarray]:
    """Each mention's own entity and then its others, and the resolver's chance for each."""
    entity_of = {m: n for n, entity in enumerate(candidates.entities) for m in entity.mentions}
    doubts = candidates.chances or {}
    # Flat lists, with the rows end to end, are the fastest to fill and to convert.
    options, chances = [-1] * (len(mentions) * OPTIONS), [0.0] * (len(mentions) * OPTIONS)
    options[::OPTIONS] = [entity_of[mention] for mention in mentions]
    for row, mention in zip(range(0, len(options), OPTIONS), mentions, strict=True):
        if mention not in doubts:
            chances[row] = 1.0
            continue
        places = {options[row]: row}
        for other, chance in doubts[mention]:
            if (entity := entity_of.get(other)) is not None:
                place = places.setdefault(entity, row + len(places))
                if place < row + OPTIONS:
                    options[place] = entity
                    chances[place] += chance
    return (
        np.array(options).reshape(-1, OPTIONS),
        np.array(chances, np.float32).reshape(-1, OPTIONS),
    )
