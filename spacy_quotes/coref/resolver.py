"""What every resolver has in common."""

from __future__ import annotations

from dataclasses import dataclass

from spacy.tokens import Doc

from ..mentions.mention import FOUND_MENTIONS, Mention, Mentions
from ..results.storage import write_chains
from ..results.transient import Transient
from ..stage import Stage

Chain = list[Mention]
# For a mention whose place is in doubt, the chance that it belongs with each of some mentions.
Doubts = dict[Mention, list[tuple[Mention, float]]]


@dataclass
class Resolution:
    """A mention that is left out of every chain cannot be a speaker."""

    chains: list[Chain]
    chances: Doubts | None = None  # if the resolver says how sure it is
    # The member of the cast whom a mention stands for, if the resolver decides that itself.
    members: dict[Mention, int] | None = None
    is_binding: bool = False  # a tag that is in a chain with a name may go to no one else


RESOLUTIONS: Transient[Resolution] = Transient("a resolver, such as ranking_coref,")


class Resolver(Stage):
    def resolve(self, mentions: Mentions) -> list[Chain]:
        raise NotImplementedError

    def predict(self, doc: Doc) -> Resolution:
        return Resolution(self.resolve(FOUND_MENTIONS.get(doc, self.name)))

    def set_annotations(self, doc: Doc, prediction: Resolution) -> None:
        RESOLUTIONS.put(doc, prediction)
        write_chains(doc, ([mention.label for mention in chain] for chain in prediction.chains))
