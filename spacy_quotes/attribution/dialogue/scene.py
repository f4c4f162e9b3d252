"""A text's quotes and characters as arrays, from which any run of quotes can be cut."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ...candidates.finder import Candidates
from ...mentions.table import DESCRIPTION, HE, NAME, SHE, SUBJECT, I, MentionTable, log_scale, stack
from ...mentions.trail import Trail
from .habits import Habits
from .quotes import QuoteTable

INSIDE, BEFORE, AFTER = 7, 10, 6  # mentions weighed around each quote, after its source
SLOTS = 1 + INSIDE + BEFORE + AFTER
OPTIONS = 4  # entities that a mention may belong to
FEWEST_CHARACTERS, BYSTANDERS = 12, 6
_WIDER = 30  # quotes on either side of a run, whose speakers may still be present


class Scene:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.reading = candidates.mentions.reading
        self.mentions = sorted(
            candidates.entity_of, key=lambda mention: (mention.first, mention.stop)
        )
        self.table = MentionTable(self.reading, self.mentions)
        self.quotes = QuoteTable(candidates.mentions)
        place = {mention: n for n, mention in enumerate(self.mentions)}
        self.source = np.array([place.get(m, -1) if m else -1 for m in candidates.mentions.sources])
        self.options, self.chances = self._options()
        self.entity = self.options[:, 0]
        self.slots = self._slots()
        self.characters = self._characters()
        sure = (self.source >= 0) & (self.chances[self.source, 0] > 0.7)
        self.habits = Habits(
            candidates.mentions, self.quotes, np.where(sure, self.entity[self.source], -1)
        )

    def _options(self) -> tuple[np.ndarray, np.ndarray]:
        """Each mention's own entity and then its others, and the resolver's chance for each."""
        entity_of, doubts = self.candidates.entity_of, self.candidates.mentions.chances
        number = {entity: n for n, entity in enumerate(self.candidates.entities)}
        options, chances = [], []
        for mention in self.mentions:
            own = {number[entity_of[mention]]: 0.0 if mention.index in doubts else 1.0}
            for other, chance in doubts.get(mention.index, ()):
                if other in entity_of:
                    own[number[entity_of[other]]] = own.get(number[entity_of[other]], 0) + chance
            options.append([*own, *[-1] * OPTIONS][:OPTIONS])
            chances.append([*own.values(), *[0.0] * OPTIONS][:OPTIONS])
        return np.array(options), np.array(chances, np.float32)

    @cached_property
    def _narrated(self) -> np.ndarray:
        """Mentions in the narration that may be of a single speaker."""
        table = self.table
        single = np.isin(table.cls, (NAME, DESCRIPTION, I, HE, SHE)) & (table.plural == 0)
        return np.flatnonzero((table.quote < 0) & single)

    def _slots(self) -> np.ndarray:
        """The mentions around each quote, padded with -1."""
        table, count = self.table, len(self.source)
        inside = np.full((count, INSIDE), -1)
        spoken = np.flatnonzero(
            (table.quote >= 0) & np.isin(table.cls, (NAME, DESCRIPTION, HE, SHE))
        )
        telling = table.vocative[spoken] + 0.2 * (table.cls[spoken] == NAME)
        spoken = spoken[np.lexsort((-telling, table.quote[spoken]))]
        rank = np.arange(len(spoken)) - np.searchsorted(table.quote[spoken], table.quote[spoken])
        kept = rank < INSIDE
        inside[table.quote[spoken[kept]], rank[kept]] = spoken[kept]
        padded = np.concatenate([np.full(BEFORE, -1), self._narrated, np.full(AFTER, -1)])
        after = BEFORE + np.searchsorted(table.first[self._narrated], self.quotes.first)[:, None]
        around = padded[after + np.concatenate([-1 - np.arange(BEFORE), np.arange(AFTER)])]
        return np.column_stack(
            [self.source, inside, np.where(around == self.source[:, None], -1, around)]
        )

    def _characters(self) -> np.ndarray:
        """What is known of each entity over the whole text."""
        table, count = self.table, len(self.candidates.entities)

        def total(weights: np.ndarray) -> np.ndarray:
            return np.bincount(self.entity, weights, count)

        self.is_source = np.zeros(len(self.entity), bool)
        self.is_source[self.source[self.source >= 0]] = True
        size, sources, narrated = (
            total(np.ones(len(self.entity))),
            total(self.is_source),
            total(table.quote < 0),
        )
        self.gender = np.tanh(2 * total(table.gender) / (1 + total(np.abs(table.gender))) ** 0.75)
        cast = [entity.character for entity in self.candidates.entities]
        for number, character in enumerate(cast):
            if character and character.gender:
                self.gender[number] = {"female": 1, "male": -1}.get(character.gender, 0)
        in_cast = np.array([character is not None for character in cast])
        named = (total(table.cls == NAME) > 0) | in_cast
        narrates = total((table.cls == I) & (table.quote < 0))
        has_noun = total(table.cls <= DESCRIPTION) > 0
        self.standing = np.where(
            named | (narrates > 0) | (sources > 1), 1.0, 0.25 * has_noun + 0.02
        )
        self.standing *= np.where(total(table.person) * 2 >= size, 1.0, 0.3)
        words = np.array([len(m.name.words) if m.name else 0 for m in self.mentions])
        given = np.array([bool(m.name and m.name.gender) for m in self.mentions])
        return stack(
            total(words > 1) > 0,
            total(words > 3) > 0,
            total(given & (words > 1)) > 0,
            total(self.chances[:, 0] * (words > 0)) / (total(words > 0) + 0.01),
            named,
            in_cast,
            ~in_cast & bool(self.candidates.mentions.cast),
            has_noun,
            narrates > 0,
            total((table.cls == I) & self.is_source) > 0,
            np.abs(self.gender),
            total(table.person) / size,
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

    def present(self, start: int, stop: int) -> np.ndarray:
        """Who may speak in a run of quotes: all its sources, and the likeliest others."""
        slots = self.slots[start:stop]
        near = slots[slots >= 0]
        wider = self.source[max(start - _WIDER, 0) : stop + _WIDER]
        wider = wider[wider >= 0]
        weight = np.where(self.table.quote[near] < 0, 1.0, 0.2 + 3 * self.table.vocative[near])
        ids = np.concatenate([self.options[near].ravel(), self.entity[wider]])
        weights = np.concatenate(
            [(self.chances[near] * weight[:, None]).ravel(), np.full(len(wider), 3.0)]
        )
        entities, local = np.unique(ids[ids >= 0], return_inverse=True)
        scores = np.bincount(local, weights[ids >= 0], len(entities)) * self.standing[entities]
        own = slots[:, 0]
        speaks = np.isin(entities, self.entity[own[own >= 0]])
        count = max(FEWEST_CHARACTERS, int(speaks.sum()) + BYSTANDERS)
        return entities[np.lexsort((-scores, ~speaks))[:count]]

    def inputs(self, start: int, stop: int, entities: np.ndarray) -> dict[str, np.ndarray]:
        """What the network needs to choose among some entities for a run of quotes."""
        part = slice(start, stop)
        filled = self.slots[part] >= 0
        slots = np.maximum(self.slots[part], 0)
        used, local = np.unique(slots, return_inverse=True)
        local = local.reshape(slots.shape)
        belongs = (
            (self.options[used][:, :, None] == entities) * self.chances[used][:, :, None]
        ).sum(axis=1)
        belongs = belongs[local] * filled[:, :, None]
        agrees = self.table.gender[slots][:, :, None] * self.gender[entities] * filled[:, :, None]
        pointed = self._pointed(part, slots, filled)
        pairs = [
            belongs[:, 0],
            agrees[:, 0],
            (self.entity[slots[:, :1]] == entities) & filled[:, :1],
            np.einsum("qs,qsc->qc", pointed, belongs),
            *self._recency(part, entities),
            *self.habits.scores(start, stop, entities),
        ]
        characters = np.broadcast_to(
            self.characters[entities], (stop - start, *self.characters[entities].shape)
        )
        vectors = self.reading.vectors
        return {
            "quotes": self.quotes.features[part],
            "quote_vectors": vectors[self.quotes.row[part]].astype(np.float32),
            "mentions": self.table.features[used],
            "mention_vectors": vectors[self.table.row[used]].astype(np.float32),
            "slots": local,
            "places": self._places(part, slots, filled, pointed),
            "belongs": belongs,
            "agrees": agrees.astype(np.float32),
            "pairs": np.concatenate([stack(*pairs), characters], axis=2),
        }

    def _pointed(self, part: slice, slots: np.ndarray, filled: np.ndarray) -> np.ndarray:
        """The encoder's own guess at the speaker, among the mentions in the quote's window."""
        queries, keys = (
            self.reading.queries[self.quotes.row[part]],
            self.reading.keys[self.table.row[slots]],
        )
        seen = (
            filled
            & (self.table.window[slots] == self.quotes.window[part, None])
            & (self.quotes.row[part, None] > 0)
        )
        odds = np.exp(np.minimum(np.einsum("qd,qsd->qs", queries, keys) / 4, 30)) * seen
        return odds / (1 + odds.sum(axis=1, keepdims=True))

    def _places(
        self, part: slice, slots: np.ndarray, filled: np.ndarray, pointed: np.ndarray
    ) -> np.ndarray:
        """Where each mention stands to its quote. The first feature says whether there is one."""
        table, quotes = self.table, self.quotes
        first, stop, numbers = (
            quotes.first[part, None],
            quotes.stop[part, None],
            np.arange(part.start, part.stop)[:, None],
        )
        slot = np.arange(SLOTS)
        inside, before, after = (
            (slot > 0) & (slot <= INSIDE),
            (slot > INSIDE) & (slot < SLOTS - AFTER),
            slot >= SLOTS - AFTER,
        )
        at = table.first[slots]
        earlier = at < first

        def apart(own: np.ndarray, of_word: np.ndarray) -> np.ndarray:
            return np.where(earlier, of_word[first] - own, np.maximum(own - of_word[stop - 1], 0))

        paragraphs = apart(table.paragraph[slots], quotes.paragraph_of)
        sentences = apart(table.sentence[slots], quotes.sentence_of)
        between = np.abs(np.searchsorted(quotes.first, at, "right") - numbers - ~earlier)
        subject = filled & (table.role[slots] == SUBJECT)
        subjects_nearer = (
            np.cumsum(subject * before, axis=1) * before
            + np.cumsum(subject * after, axis=1) * after
            - subject
        )
        return stack(
            filled,
            slot == 0,
            inside,
            before,
            after,
            earlier,
            ~earlier & (at < stop),
            log_scale(before * (slot - INSIDE - 1) + after * (slot - SLOTS + AFTER)),
            log_scale(np.where(earlier, first - table.stop[slots], at - first)),
            log_scale(at - stop) * ~earlier,
            paragraphs == 0,
            paragraphs == 1,
            log_scale(paragraphs),
            sentences == 0,
            sentences == 1,
            log_scale(sentences),
            between == 0,
            between == 1,
            log_scale(between),
            subjects_nearer == 0,
            self.is_source[slots],
            self._opens_paragraph[slots],
            quotes.has_speech[table.paragraph[slots]],
            self.chances[slots, 0],
            pointed,
        )

    @cached_property
    def _opens_paragraph(self) -> np.ndarray:
        """Whether a mention is the first subject in its paragraph's narration."""
        subjects = self._narrated[self.table.role[self._narrated] == SUBJECT]
        opens = np.zeros(len(self.entity), bool)
        opens[subjects[np.diff(self.table.paragraph[subjects], prepend=-1) != 0]] = True
        return opens

    @cached_property
    def _trails(self) -> list[Trail]:
        """Where each entity is narrated, is named there, is a source and is addressed."""
        table, narrated = self.table, self.table.quote < 0
        sorts = (narrated, narrated & (table.cls == NAME), self.is_source, table.vocative > 0.5)
        return [Trail(self.entity[sort], table.first[sort]) for sort in sorts]

    def _recency(self, part: slice, entities: np.ndarray) -> list[np.ndarray]:
        at, features = self.quotes.first[part, None], []
        for trail in self._trails:
            features += [3 - log_scale(gap) for gap in trail.around(entities, at, 8000)]
            for reach in (300, 2000):
                count = trail.count(entities, at, reach, reach)
                features.append(count / (1 + count.max(axis=1, keepdims=True)))
        return features
