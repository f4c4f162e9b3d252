"""What is known of each entity over the whole text."""

from __future__ import annotations

import numpy as np

from ...candidates.finder import Candidates
from ...coref.names.offstage import is_offstage
from ...english.names import GENDER_SIGNS
from ...features import log_scale, stack
from ...mentions.table import DESCRIPTION, NAME, SUBJECT, I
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
        self.is_named = named = (total(table.cls == NAME) > 0) | in_cast
        narrates = total((table.cls == I) & (table.quote < 0)) > 0
        has_noun = total(table.cls <= DESCRIPTION) > 0

        # How likely such an entity is to speak at all, for choosing which to weigh.
        self.standing = np.where(named | narrates | (sources > 1), 1.0, 0.25 * has_noun + 0.02)
        self.standing *= np.where(people * 2 >= size, 1.0, 0.3)

        names = [mention.name for mention in references.mentions]
        words = np.array([len(name.words) if name else 0 for name in names])
        is_full_and_gendered = np.array([bool(n and len(n.words) > 1 and n.gender) for n in names])
        tags = total(is_source & (table.cls <= DESCRIPTION))
        reading = candidates.mentions.reading
        offstage = [not e.character and is_offstage(reading, e.names) for e in candidates.entities]
        self.is_offstage, self.has_tags = (tags == 0) & offstage, tags > 0
        self.features = stack(
            has_full_name=total(words > 1) > 0,
            has_long_name=total(words > 3) > 0,
            has_given_name=total(is_full_and_gendered) > 0,
            sureness_of_names=total(references.chances[:, 0] * (words > 0))
            / (total(words > 0) + 0.01),
            named=named,
            in_cast=in_cast,
            not_in_cast=~in_cast & bool(candidates.mentions.cast),
            has_noun=has_noun,
            narrates=narrates,
            sureness_of_gender=np.abs(self.gender),
            person=people / size,
            organization=total(table.organization) / size,
            plural=total(table.plural) / size,
            narrated=narrated / size,
            acts=total((table.quote < 0) & (table.role == SUBJECT)) / (narrated + 1),
            addressed=total(table.vocative) / size,
            is_source=sources > 0,
            tags=log_scale(np.minimum(tags, 10)),
            prominence_in_tags=log_scale(tags) - log_scale(tags.max()),
            prominence=log_scale(size) - log_scale(size.max()),
            source_share=sources / (narrated + 1),
            size=log_scale(np.minimum(size, 20)),
        )
