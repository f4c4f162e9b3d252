"""The sieves for "I" and "you" inside quotes."""

from __future__ import annotations

from ....mentions.mention import Mention
from .discourse import Discourse, Proposals


def speaker(discourse: Discourse) -> Proposals:
    """Within a quote, "I" is its source, and "you" is whoever it calls by name."""
    for quote, inside in discourse.quoted.items():
        we = [mention for mention in inside if mention.pronoun == "we"]
        for group in (_speakers(discourse, quote), _hearers(discourse, quote), we):
            for mention in group[1:]:
                yield mention, group[:1]


def turns(discourse: Discourse) -> Proposals:
    """A speaker keeps the paragraph, and two speakers take turns by paragraph."""
    layout, clusters = discourse.mentions.reading.layout, discourse.clusters
    speakers: list[Mention] = []
    hearers: list[Mention] = []
    last = -2
    for index, quote in enumerate(discourse.mentions.quotes):
        if quote.type != "direct":
            continue
        gap, last = layout.paragraph_at(quote.start) - last, layout.paragraph_at(quote.end - 1)
        if gap == 1:
            speakers, hearers = hearers, speakers
        elif gap > 1:
            speakers, hearers = [], []
        own_speakers, own_hearers = _speakers(discourse, index), _hearers(discourse, index)
        source = discourse.mentions.sources[index]
        if source and hearers and clusters[source] is clusters[hearers[0]]:
            speakers, hearers = hearers, speakers  # the same speaker goes on
        for own, expected in ((own_speakers, speakers), (own_hearers, hearers)):
            # Turns tell who a pronoun is, but are too weak to join two named people.
            if own and expected and not all(clusters[m].nominal for m in (own[0], expected[0])):
                yield own[0], expected
        speakers, hearers = own_speakers[:1] or speakers, own_hearers[:1] or hearers


def _speakers(discourse: Discourse, quote: int) -> list[Mention]:
    source = discourse.mentions.sources[quote]
    own = [mention for mention in discourse.quoted.get(quote, ()) if mention.pronoun == "i"]
    return [source, *own] if source and source.kind == "person" and not source.plural else own


def _hearers(discourse: Discourse, quote: int) -> list[Mention]:
    inside = discourse.quoted.get(quote, ())
    called = sorted((m for m in inside if m.vocative), key=lambda mention: not mention.name)
    return called + [mention for mention in inside if mention.pronoun == "you"]
