"""What every resolver has in common."""

from __future__ import annotations

from spacy.tokens import Doc

from ..mentions.mention import FOUND_MENTIONS, Mention, Mentions
from ..results.storage import write_chains
from ..stage import Stage

Chain = list[Mention]


class Resolver(Stage):
    """A mention that is left out of every chain cannot be a speaker."""

    def resolve(self, mentions: Mentions) -> list[Chain]:
        raise NotImplementedError

    def predict(self, doc: Doc) -> list[Chain]:
        mentions = FOUND_MENTIONS.get(doc, self.name)
        mentions.chances = {}
        return self.resolve(mentions)

    def set_annotations(self, doc: Doc, prediction: list[Chain]) -> None:
        FOUND_MENTIONS.get(doc, self.name).resolved = True
        write_chains(doc, ([mention.label for mention in chain] for chain in prediction))
