"""What is known of each entity over the whole text."""

from __future__ import annotations

import numpy as np

from ...candidates.finder import Candidates
from ...english.names import GENDER_SIGNS
from ...mentions.table import DESCRIPTION, NAME, I, log_scale, stack
from .references import References


class EntityTable:
    def __init__(self, candidates: Candidates, references: References) -> None:
        table, is_source = references.table, references.is_source
        cast = [entity.character for entity in candidates.entities]

        def total(of_mentions: np.ndarray) -> np.ndarray:
            return np.bincount(references.entity, of_mentions, len(cast))

        # From -1 for male to 1 for female.
        self.gender = np.tanh(2 * total(table.gender) / (1 + total(np.abs(table.gender))) ** 0.75)
        for number, character in enumerate(cast):
            if character and character.gender:
                self.gender[number] = GENDER_SIGNS.get(character.gender, 0)

        size, people = total(np.ones(len(is_source))), total(table.person)
        sources, narrated = total(is_source), total(table.quote < 0)
        in_cast = np.array([character is not None for character in cast])
        named = (total(table.cls == NAME) > 0) | in_cast
        narrates = total((table.cls == I) & (table.quote < 0)) > 0
        has_noun = total(table.cls <= DESCRIPTION) > 0

        # How likely such an entity is to speak at all, for choosing which to weigh.
        self.standing = np.where(named | narrates | (sources > 1), 1.0, 0.25 * has_noun + 0.02)
        self.standing *= np.where(people * 2 >= size, 1.0, 0.3)

        names = [mention.name for mention in references.mentions]
        words = np.array([len(name.words) if name else 0 for name in names])
        is_full_and_gendered = np.array([bool(n and len(n.words) > 1 and n.gender) for n in names])
        self.features = stack(
            total(words > 1) > 0,
            total(words > 3) > 0,
            total(is_full_and_gendered) > 0,
            total(references.chances[:, 0] * (words > 0)) / (total(words > 0) + 0.01),
            named,
            in_cast,
            ~in_cast & bool(candidates.mentions.cast),
            has_noun,
            narrates,
            total((table.cls == I) & is_source) > 0,
            np.abs(self.gender),
            people / size,
            total(table.organization) / size,
            total(table.plural) / size,
            narrated / size,
            total(table.vocative) / size,
            sources > 0,
            sources / (narrated + 1),
            sources / max(sources.max(), 1),
            narrated / max(narrated.max(), 1),
            log_scale(np.minimum(size, 20)),
        )
