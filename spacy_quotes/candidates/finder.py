"""The `speaker_candidates` component."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from spacy.language import Language
from spacy.tokens import Doc

from ..coref.resolver import RESOLUTIONS, Doubts, Resolution
from ..mentions.mention import FOUND_MENTIONS, Mention, Mentions
from ..papers.shortlist import Shortlist
from ..results.corrections import pinned_speakers
from ..results.labels import write_labels
from ..results.storage import CANDIDATES, read_chains
from ..results.transient import Transient
from ..stage import Stage, check_range
from .entities import Entity, make_entities


@dataclass
class Candidates:
    """What an attribution method works from."""

    mentions: Mentions
    entities: list[Entity]
    limit: int
    chances: Doubts | None = None
    pinned: dict[int, str] = field(default_factory=dict)  # speakers' names, by quote
    is_binding: bool = False  # as the resolution is

    @cached_property
    def entity_of(self) -> dict[Mention, Entity]:
        return {mention: entity for entity in self.entities for mention in entity.mentions}

    @cached_property
    def shortlist(self) -> Shortlist:
        return Shortlist(self.mentions, self.entity_of, self.limit)


FOUND_CANDIDATES: Transient[Candidates] = Transient("speaker_candidates")


class SpeakerCandidates(Stage):
    """Reads the chains of any resolver, and finds the mentions that each quote may belong to."""

    def __init__(self, nlp: Language, name: str, *, limit: int = 15) -> None:
        super().__init__(nlp, name)
        check_range("limit", limit, 1)
        self.limit = limit

    def predict(self, doc: Doc) -> Candidates:
        mentions, chains = FOUND_MENTIONS.get(doc, self.name), read_chains(doc)
        # Chains may also come from another library's component, which leaves only spans.
        is_foreign = doc not in RESOLUTIONS and (chains or not mentions.all)
        resolution = Resolution([]) if is_foreign else RESOLUTIONS.get(doc, self.name)
        entities = make_entities(mentions, chains, resolution.members)
        pinned = pinned_speakers(doc, mentions.quotes)
        return Candidates(
            mentions, entities, self.limit, resolution.chances, pinned, resolution.is_binding
        )

    def set_annotations(self, doc: Doc, prediction: Candidates) -> None:
        FOUND_CANDIDATES.put(doc, prediction)
        quotes = range(len(prediction.mentions.quotes))
        listed = set[Mention]().union(*map(prediction.shortlist.of_quote, quotes))
        write_labels(doc, {CANDIDATES: sorted(mention.label for mention in listed)})
