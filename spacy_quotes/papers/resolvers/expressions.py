"""What each English mention shows of its referent: all that a rule needs to know of it."""

from __future__ import annotations

from typing import Any

from ...coref.names import Named, group_names
from ...coref.names.narrator import is_narrator
from ...english.semantics import meaning, poles
from ...english.words import word_table
from ...mentions.cast_index import cast_index
from ...mentions.mention import Mention, Mentions
from .referring import Expression

_GENERIC_NOUNS = {"male": ("man", "gentleman"), "female": ("woman", "lady")}
VAGUE_NOUNS = ("person", *_GENERIC_NOUNS["male"], *_GENERIC_NOUNS["female"])
_MOST_MODIFIERS = 8
_ORGANIZATION = ("organization",), "organization"


def express(mentions: Mentions) -> dict[Mention, Expression]:
    groups = group_names(mentions)
    narrator = _narrator(mentions, groups)
    shown: dict[Mention, dict[str, Any]] = {}
    for group in groups:
        traits = _name(mentions, group, group is narrator)
        shown |= dict.fromkeys(group.mentions, traits)
    narrators_traits = _name(mentions, narrator, True) | {"pronoun": "i"}
    shared: dict[tuple, Expression] = {}
    expressions = {}
    for mention in mentions.all:
        if is_narrator(mention):
            traits = narrators_traits
        elif mention.pronoun:
            traits = _pronoun(mention)
        else:
            traits = shown.get(mention) or _description(mentions, mention)
        if (key := tuple(traits.items())) not in shared:
            shared[key] = Expression(**traits)
        expressions[mention] = shared[key]
    return expressions


def _narrator(mentions: Mentions, groups: list[Named]) -> Named:
    """The main one, where chapters have several."""
    narrators = (group for group in groups if group.narration)
    nobody = Named("person", member=cast_index(mentions.cast).narrator)
    return max(narrators, key=lambda group: len(group.narration), default=nobody)


def _name(mentions: Mentions, group: Named, narrator: bool) -> dict[str, Any]:
    gender = _name_gender(mentions, group)
    if group.kind == "person":
        titles = {m.title.rpartition(" ")[2].lower() for m in group.mentions if m.title}
        titles |= {word for word, short in _spellings(group) if len(word) > len(short)}
        titles |= {name.honorific for name in group.names if len(name.honorific) > 3}
        nouns = ["person", *titles, *_GENERIC_NOUNS.get(gender or "", ())]
    else:
        nouns = [name.words[-1] for name in group.names if len(name.words) > 1]
        nouns += [name.words[0] for name in group.names if "of" in name.words[1:2]]
    meant, organization = meaning(tuple(sorted(nouns)), group.kind), meaning(*_ORGANIZATION)
    is_vague = group.kind == "organization" and not meant.is_a(organization)
    return {
        "form": "name",
        "kind": group.kind,
        "gender": gender,
        "plural": None if gender == "nonbinary" or group.kind == "organization" else False,
        "named": group,
        "narrator": narrator,
        "meaning": meant,
        "sort": organization if is_vague else None,
    }


def _spellings(group: Named) -> list[tuple[str, str]]:
    """Such as "doctor" for "dr"."""
    worn = {name.honorific for name in group.names}
    return [pair for pair in word_table("honorific_spellings").items() if pair[1] in worn]


def _name_gender(mentions: Mentions, group: Named) -> str | None:
    if group.kind != "person":
        return "neuter"
    given = mentions.cast[group.member].gender if group.member is not None else None
    if given or group.gender or not group.names:
        return given or group.gender
    # A lone given name may be a surname, so the tagger has to agree with the list.
    female = mentions.reading.chances["female"][[m.head for m in group.mentions]].mean()
    guess = "female" if female > 0.5 else "male"
    return guess if any(name.gender == guess for name in group.names) else None


def _pronoun(mention: Mention) -> dict[str, Any]:
    pronoun = mention.pronoun
    return {
        "form": "pronoun",
        "kind": "person" if pronoun in ("i", "you", "he", "she") else None,
        "gender": "neuter" if pronoun == "it" else mention.gender,
        "plural": None if pronoun == "you" else mention.plural,
        "pronoun": pronoun if pronoun in word_table("pronouns") else "it",  # such as "this"
    }


def _description(mentions: Mentions, mention: Mention) -> dict[str, Any]:
    first = max(mention.first, mention.head - _MOST_MODIFIERS)
    words = mentions.reading.words.forms[first : mention.head]
    after_owner = max((n + 2 for n, word in enumerate(words) if word == "'"), default=0)
    words = words[after_owner:]  # in "Ann's old dog", only "old" describes the dog
    modifiers = {w for w in words if w.isalnum() and w.lower() not in word_table("determiners")}
    return {
        "form": "description",
        "kind": mention.kind,
        "gender": mention.gender if mention.kind == "person" else "neuter",
        "plural": mention.plural or (None if mention.kind == "organization" else False),
        "meaning": meaning((mention.head_word,), mention.kind, mention.plural),
        "modifiers": frozenset(modifiers),
        "poles": poles(map(str.lower, modifiers)),
    }
