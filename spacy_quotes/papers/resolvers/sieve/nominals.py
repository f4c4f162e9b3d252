"""The sieves for names and descriptions."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from ....english.words import word_set
from ....mentions.mention import Mention
from ..expressions import VAGUE_NOUNS
from ..referring import Expression
from ..selection import describes, modifiers_clash
from .discourse import Discourse, Proposals

_NEAR = 3  # sentences within which a looser description can be understood


def cast(discourse: Discourse) -> Proposals:
    """Not a setting: whatever the sieves, a member of the cast is one chain."""
    return _same_identity(discourse, lambda shown: shown.member is not None)


def names(discourse: Discourse) -> Proposals:
    """Variants of a name, at any distance."""
    return _same_identity(discourse, lambda shown: not shown.pronoun)


def narrator(discourse: Discourse) -> Proposals:
    """Every "I" outside quotes, and the narrator's name."""
    return _same_identity(discourse, lambda shown: shown.narrator)


def apposition(discourse: Discourse) -> Proposals:
    """As in "Ann Reyes, the mayor"."""
    return ((m, [m.apposition]) for m in discourse.in_order if m.apposition)


def exact_match(discourse: Discourse) -> Proposals:
    """The same words after "the" or a demonstrative, or for a thing, without a determiner."""

    def words(mention: Mention) -> Hashable:
        bare = _is_description(mention) and mention.definite is None and mention.kind != "person"
        return (bare or _is_anaphoric(discourse, mention)) and mention.text.lower()

    return discourse.with_earlier(words)


def head_match(discourse: Discourse) -> Proposals:
    """The same head and no new modifier: "an old sailor", then "the sailor"."""
    shown = discourse.shown
    for mention, earlier in discourse.with_earlier(lambda m: _is_description(m) and m.head_word):
        if _is_unresolved(discourse, mention):
            yield mention, (m for m in earlier if shown[mention].modifiers <= shown[m].modifiers)


def title(discourse: Discourse) -> Proposals:
    """What a name implies: "Senator Reyes", then "the senator"; "Veltra", then "the company"."""
    shown = discourse.shown
    for mention, earlier in discourse.with_earlier(lambda m: not m.pronoun and m.kind):
        has_own_name = any(map(str.istitle, shown[mention].modifiers))  # "the Dutch envoy"
        if _is_unresolved(discourse, mention) and not (mention.plural or has_own_name):
            named = (m for m in earlier if m.name and not _overlap(m, mention))
            yield mention, (m for m in named if _is_called(discourse, mention, m))


def hypernym(discourse: Discourse) -> Proposals:
    """A wider word or a synonym, close by: "a surgeon", then "the doctor"."""
    shown = discourse.shown
    for mention, earlier in discourse.with_earlier(lambda m: _is_description(m) and m.kind):
        if _is_unresolved(discourse, mention):
            own = shown[mention]
            near = (m for m in earlier if _is_near(mention, m) and not _overlap(m, mention))
            others = (m for m in near if m.head_word != mention.head_word)
            narrower = (m for m in others if shown[m].meaning.is_a(own.meaning))
            yield mention, (m for m in narrower if not modifiers_clash(own, shown[m]))


def possessed(discourse: Discourse) -> Proposals:
    """The same noun of the same owner: "her father" and "Ann's father"."""
    owners = {m.first: m for m in discourse.in_order if m.role == "possessor"}

    def owned(mention: Mention) -> Hashable:
        owner = owners.get(mention.first)
        if _is_description(mention) and owner and owner.head < mention.head:
            return discourse.clusters[owner], mention.head_word, discourse.shown[mention].modifiers
        return None

    return discourse.with_earlier(owned)


def _same_identity(discourse: Discourse, wanted: Callable[[Expression], bool]) -> Proposals:
    latest: dict[object, Mention] = {}
    for mention, shown in discourse.shown.items():
        if shown.named and wanted(shown):
            yield mention, [latest.get(shown.named, mention)]
            latest[shown.named] = mention


def _is_called(discourse: Discourse, description: Mention, name: Mention) -> bool:
    """Any man may be "the man" and any organization "the firm", but only a nearby subject is."""
    shown = discourse.shown
    is_topic = name.role == "subject" and _is_near(description, name)
    if name.kind == "organization" and description.head_word in word_set("organization_nouns"):
        return is_topic or shown[name].meaning.is_a(shown[description].meaning)
    is_vague = description.head_word in VAGUE_NOUNS
    return describes(shown[description], shown[name]) and (is_topic or not is_vague)


def _is_description(mention: Mention) -> bool:
    return mention.form == "description"


def _is_anaphoric(discourse: Discourse, mention: Mention) -> bool:
    reading = discourse.mentions.reading
    pointed = reading.form(mention.first).lower() in ("the", "this", "that", "these", "those")
    return _is_description(mention) and pointed


def _is_unresolved(discourse: Discourse, mention: Mention) -> bool:
    """The first of its chain, without a name, and not picked out by an "of" or a "who"."""
    cluster, reading = discourse.clusters[mention], discourse.mentions.reading
    restricted = reading.form(mention.head + 1) in ("of", "who", "whom", "whose", "that", "which")
    is_new = not cluster.named and cluster.first is mention
    return is_new and _is_anaphoric(discourse, mention) and not restricted


def _is_near(mention: Mention, earlier: Mention) -> bool:
    return mention.sentence - earlier.sentence <= _NEAR


def _overlap(one: Mention, other: Mention) -> bool:
    return one.first < other.stop and other.first < one.stop
