"""The sieves for other pronouns."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from ....mentions.mention import Mention
from .discourse import MOST_CANDIDATES, Discourse, Proposals

_THIRD_PERSON = ("he", "she", "it", "they")

# What makes an antecedent less prominent, in sentences of distance.
_ROLE_COSTS = {"subject": 0.0, "possessor": 0.5, "object": 0.5}
_OTHER_ROLE_COST = 0.75
_UNNAMED_COST = _MENTIONED_ONCE_COST = 1.1


def reflexive(discourse: Discourse) -> Proposals:
    """A reflexive is a subject of its sentence."""
    for mention, earlier in discourse.with_earlier(lambda m: (m.sentence, m.quote)):
        if discourse.shown[mention].pronoun in _THIRD_PERSON and _is_reflexive(mention):
            subjects = (m for m in earlier if m.role == "subject")
            yield mention, (m for m in subjects if _may_stand_for(discourse, mention, m))


def pronoun(discourse: Discourse) -> Proposals:
    """The most prominent mention that agrees: near, a subject, named and often mentioned."""
    for mention, earlier in _with_context(discourse):
        paradigm = discourse.shown[mention].pronoun
        if paradigm in (*_THIRD_PERSON, "we") and not discourse.clusters[mention].nominal:
            fitting = (m for m in earlier if _may_stand_for(discourse, mention, m))
            yield mention, (m for m in fitting if not _is_own_subject(mention, m))


def singular_they(discourse: Discourse) -> Proposals:
    """A "they" who speaks and has no antecedent is a named person of unknown gender."""
    clusters, sources = discourse.clusters, set(discourse.mentions.sources)
    for mention, earlier in _with_context(discourse):
        if mention.pronoun == "they" and mention in sources and not clusters[mention].nominal:
            people = (m for m in earlier if m.name and m.kind == "person" and m.role == "subject")
            if person := next((m for m in people if not clusters[m].gender), None):
                clusters[mention].plural = None
                yield mention, [person]


def _with_context(discourse: Discourse) -> Iterator[tuple[Mention, Iterator[Mention]]]:
    """The narration looks back over quotes before it looks into them."""
    narrated: deque[Mention] = deque(maxlen=MOST_CANDIDATES)
    everything: deque[Mention] = deque(maxlen=MOST_CANDIDATES)

    def context(mention: Mention) -> Iterator[Mention]:
        for stream in (narrated, everything) if mention.quote is None else (everything,):
            yield from _by_prominence(discourse, mention, stream)

    for mention in discourse.in_order:
        if mention.pronoun:
            yield mention, context(mention)
        everything.appendleft(mention)
        if mention.quote is None:
            narrated.appendleft(mention)


def _by_prominence(
    discourse: Discourse, mention: Mention, earlier: deque[Mention]
) -> list[Mention]:
    """Distance counts only the sentences that mention someone."""
    costs: dict[Mention, float] = {}
    sentence, distance = mention.sentence, 0
    for other in earlier:
        sentence, distance = other.sentence, distance + (other.sentence != sentence)
        if distance > discourse.pronoun_window or mention.sentence - sentence > discourse.window:
            break
        cluster = discourse.clusters[other]
        costs[other] = (
            distance
            + _ROLE_COSTS.get(other.role, _OTHER_ROLE_COST)
            + _UNNAMED_COST * (not cluster.named)
            + _MENTIONED_ONCE_COST * (len(cluster.mentions) == 1)
        )
    return sorted(costs, key=costs.__getitem__)


def _may_stand_for(discourse: Discourse, pronoun: Mention, other: Mention) -> bool:
    if pronoun.pronoun == "we" or other.pronoun in ("i", "we", "you"):
        return pronoun.pronoun == other.pronoun
    cluster = discourse.clusters[other]
    if pronoun.pronoun == "they" and cluster.kind == "organization":
        return other.role == "subject" or other.plural
    return not (cluster.narrator and pronoun.quote is None) and other.stop <= pronoun.first


def _is_own_subject(pronoun: Mention, other: Mention) -> bool:
    """In "Ann thanked her", "her" is someone else."""
    is_object = pronoun.role in ("object", "oblique") and not _is_reflexive(pronoun)
    same_clause = other.sentence == pronoun.sentence and pronoun.first - other.stop <= 3
    return is_object and same_clause and other.role == "subject"


def _is_reflexive(pronoun: Mention) -> bool:
    return pronoun.text.lower().endswith(("self", "selves"))
