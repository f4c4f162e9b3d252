"""A text's quotes, mentions and entities as arrays, from which any run of quotes can be cut."""

from __future__ import annotations

import numpy as np

from ...candidates.finder import Candidates
from ...features import Inputs, stack
from ...mentions.mention import Mentions
from ...mentions.table import DESCRIPTION, NAME, POSSESSOR
from .entities import EntityTable
from .habits import Habits
from .pointers import Pointers
from .quotes import QuoteTable
from .recency import Recency
from .references import References
from .slots import fill_slots, place_features

_FEWEST_PRESENT, _FEWEST_BYSTANDERS = 12, 6  # entities; a bystander is no source in the run
_WIDER = 30  # quotes on either side of a run, whose speakers may still be present
_SURE_NAME = 0.9  # below this chance, a name may mean a namesake
_OTHER_GENDER = -0.6  # the agreement below which someone is not the "he" or "she" of a tag


class Conversation:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.references = references = References(candidates)
        self.quotes = QuoteTable(candidates.mentions)
        self.slots = fill_slots(references, self.quotes)
        self.entities = EntityTable(candidates, references)
        self._recency = Recency(references)
        self._habits = Habits(candidates.mentions, references, self.quotes)
        self._pointers = Pointers(candidates.mentions.reading, references, self.quotes)
        # Each quote's entity, where a label or a user has given it.
        self.pinned = np.where(_has_label(candidates.mentions), references.source_entity, -1)
        self.is_silent = self.entities.is_offstage.copy()

    def __len__(self) -> int:
        return len(self.slots)

    def present(self, run: slice) -> np.ndarray:
        """Who may speak in a run of quotes: all its sources, and the likeliest others."""
        references, table, slots = self.references, self.references.table, self.slots[run]
        near = slots[slots >= 0]
        wider = references.source_entity[max(run.start - _WIDER, 0) : run.stop + _WIDER]
        wider = np.concatenate([wider, self.pinned[run]])
        # Being spoken of counts for little, and being addressed or a source for much.
        weight = np.where(table.quote[near] < 0, 1.0, 0.2 + 3 * table.vocative[near])
        voted = np.concatenate([references.options[near].ravel(), wider])
        votes = np.concatenate(
            [(references.chances[near] * weight[:, None]).ravel(), np.full(len(wider), 3.0)]
        )
        entities, local = np.unique(voted[voted >= 0], return_inverse=True)
        totals = np.bincount(local, votes[voted >= 0], len(entities))
        scores = totals * self.entities.standing[entities]
        speaks = np.isin(entities, [references.source_entity[run], self.pinned[run]])
        count = max(_FEWEST_PRESENT, int(speaks.sum()) + _FEWEST_BYSTANDERS)
        ranked = entities[np.lexsort((-scores, ~speaks))]
        return ranked[~self.is_silent[ranked]][:count]

    def barred(self, run: slice, entities: np.ndarray) -> np.ndarray:
        """The conversation can say who "she" or "the girl" is, but not that Ann is Tom."""
        references, table = self.references, self.references.table
        source = references.source[run, None]
        is_settled = (table.cls[source] == NAME) & (references.chances[source, 0] > _SURE_NAME)
        is_settled &= self.quotes.has_sure_source[run, None]
        if self.candidates.is_binding:
            is_settled = self.entities.is_named[references.entity[source]]
        previous = np.maximum(source - 1, 0)
        is_owner = (  # "her agent" is not "her"
            (table.first[previous] == table.first[source])
            & (table.role[previous] == POSSESSOR)
            & (references.entity[previous] == entities)
            & ~table.is_thing[source]
        )
        agreement = table.gender[source] * self.entities.gender[entities]
        is_other_gender = (table.cls[source] > DESCRIPTION) & (agreement < _OTHER_GENDER)
        # Whom a letter stands for does not depend on the turns: it may well name its addressee.
        is_option = (references.options[source, :] == entities[:, None]).any(axis=2)
        is_settled = is_settled | (table.is_thing[source] & ~is_option)
        is_open = (source >= 0) & (self.pinned[run, None] < 0)
        is_open = is_open & (references.entity[source] != entities)
        return is_open & (is_settled | is_owner | is_other_gender)

    def inputs(self, run: slice, entities: np.ndarray) -> Inputs:
        """What the network needs to choose among some entities for a run of quotes."""
        references, quotes, slots = self.references, self.quotes, self.slots[run]
        reading, table = self.candidates.mentions.reading, references.table
        # An empty slot points at mention 0, and the network masks it.
        filled, mentions = slots[:, :, None] >= 0, np.maximum(slots, 0)
        used, local = np.unique(mentions, return_inverse=True)
        local = local.reshape(slots.shape)

        # By quote, slot and entity: the chance that the mention is the entity's, and their genders.
        is_option = references.options[used, :, None] == entities
        belongs = np.einsum("mo,moe->me", references.chances[used], is_option)[local] * filled
        agrees = table.gender[mentions, None] * self.entities.gender[entities] * filled

        pairs = stack(
            pinned=self.pinned[run, None] == entities,
            barred=self.barred(run, entities),
            chance_of_source=belongs[:, 0],
            gender_of_source=agrees[:, 0],
            chosen_as_source=references.source_entity[run, None] == entities,
            **self._recency.features(quotes.first[run], entities),
            **self._habits.scores(run, entities),
            **self._pointers.features(run, entities),
        )
        return {
            "quotes": quotes.features[run],
            "mentions": table.features[used],
            "vectors": reading.vectors[table.row[used]],
            "slots": local,
            "places": place_features(reading, references, quotes, run, slots),
            "belongs": belongs,
            "agrees": agrees,
            "pairs": pairs | self.entities.features[entities],
        }


def _has_label(mentions: Mentions) -> list[bool]:
    """A transcript's label and a signature leave nothing to weigh."""
    reading, labelled = mentions.reading, []
    for quote, source in zip(mentions.quotes, mentions.sources, strict=True):
        cue = reading.layout.text[slice(*quote.cues[0])] if quote.cues else ""
        opening = reading.form(source.first - 1) if source and source.name else None
        is_marked = cue == ":" or (not cue and opening in ("—", "(", "<"))
        labelled.append(quote.type == "direct" and opening is not None and is_marked)
    return labelled
