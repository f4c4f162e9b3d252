"""The `external_coref` component."""

from __future__ import annotations

from collections import Counter

from spacy.language import Language
from spacy.tokens import Doc

from ...mentions.attributes import mention_at
from ...mentions.mention import FOUND_MENTIONS, Mention, Mentions
from ...results.labels import Offsets
from ...stage import Scorer, check_choice
from ..names.members import cast_members
from ..resolver import Chain, Resolution, Resolver
from .sources import SOURCES
from .trimming import trim_chains


class ExternalCoref(Resolver):
    """Replaces the Doc's chains with another system's, fitted to our mentions and the cast."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        source: str,
        key: str,
        trim: bool,
        singletons: bool,
        scorer: Scorer | None = None,
    ) -> None:
        super().__init__(nlp, name, scorer=scorer)
        check_choice("source", source, SOURCES)
        if not key:
            raise ValueError("key must name a prefix in doc.spans or an extension, and is empty.")
        if source != "spans" and not Doc.has_extension(key):
            Doc.set_extension(key, default=None)
        self.source, self.key, self.trim, self.singletons = source, key, trim, singletons

    def predict(self, doc: Doc) -> Resolution:
        mentions = FOUND_MENTIONS.get(doc, self.name)
        chains = SOURCES[self.source](doc, self.key)
        adopted = adopt_chains(mentions, chains, trim=self.trim, singletons=self.singletons)
        return Resolution(adopted, is_binding=self.source == "offsets")


def adopt_chains(
    mentions: Mentions, chains: list[list[Offsets]], *, trim: bool = True, singletons: bool = True
) -> list[Chain]:
    """Chains of character offsets as chains of mentions."""
    if not mentions.reading.words.forms:
        return []
    adopted = _as_mentions(mentions, trim_chains(mentions.reading, chains) if trim else chains)
    members = cast_members(mentions)
    chained = {mention for chain in adopted for mention in chain}
    adopted += [[m] for m in mentions.all if m not in chained and (singletons or m in members)]
    return _with_cast(adopted, members)


def _as_mentions(mentions: Mentions, chains: list[list[Offsets]]) -> list[Chain]:
    """A span becomes our mention with the same head, if there is one, and joins one chain."""
    names = (mention for mention in mentions.all if mention.name)
    with_head = {n: m for m in names for n in range(m.first - bool(m.title), m.stop)}
    with_head |= {mention.head: mention for mention in mentions.all}
    numbers: dict[Mention, int] = {}
    for number, chain in enumerate(chains):
        for offsets in chain:
            mention = mention_at(mentions.reading, offsets)
            numbers.setdefault(with_head.setdefault(mention.head, mention), number)
    adopted: dict[int, Chain] = {}
    for mention, number in numbers.items():
        adopted.setdefault(number, []).append(mention)
    return list(adopted.values())


def _with_cast(chains: list[Chain], members: dict[Mention, int]) -> list[Chain]:
    """A chain goes to the member that it names most. Names of the others go to their own."""
    free: list[Chain] = []
    owned: dict[int, Chain] = {}
    for chain in chains:
        if votes := Counter(members[mention] for mention in chain if mention in members):
            [(owner, _)] = votes.most_common(1)
            for mention in chain:
                owned.setdefault(members.get(mention, owner), []).append(mention)
        else:
            free.append(chain)
    return [sorted(chain, key=lambda m: m.start) for chain in (*owned.values(), *free)]
