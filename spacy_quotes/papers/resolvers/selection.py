"""Whether a mention may share a referent with an earlier one.

These are the selection rules of Popescu-Belis and Robba (1998), section 2.3.
"""

from __future__ import annotations

from collections.abc import Callable

from ...semantics import are_opposed
from .referring import Expression

Rule = Callable[[Expression, Expression], bool]


def same_gender(new: Expression, old: Expression) -> bool:
    return new.gender == old.gender or not (new.gender and old.gender)


def same_number(new: Expression, old: Expression) -> bool:
    return new.plural == old.plural or new.plural is None or old.plural is None


def compatible_meaning(new: Expression, old: Expression) -> bool:
    if new.named and old.named:
        return new.named is old.named
    if new.kind != old.kind and new.kind and old.kind:
        return False
    if new.narrator or old.narrator:  # who is spoken to, but not of
        return (old if new.narrator else new).pronoun in ("i", "you")
    if new.pronoun or old.pronoun:
        return _fits_pronoun(new, old) and _fits_pronoun(old, new)
    if new.named or old.named:
        return describes(old, new) if new.named else describes(new, old)
    related = new.meaning.is_a(old.meaning) or old.meaning.is_a(new.meaning)
    return related and not modifiers_clash(new, old)


RULES: dict[str, Rule] = {
    "gender": same_gender,
    "number": same_number,
    "semantics": compatible_meaning,
}


def describes(description: Expression, name: Expression) -> bool:
    """Such as "the doctor" for "Dr. Reyes", or "the company" for "Veltra"."""
    if name.sort:
        return description.meaning.is_a(name.sort)
    return name.meaning.is_a(description.meaning)


def modifiers_clash(one: Expression, other: Expression) -> bool:
    """Opposite adjectives, or different names: "the French envoy" and "the Dutch envoy"."""
    if not (one.modifiers and other.modifiers):
        return False
    names = [set(filter(str.istitle, each.modifiers)) for each in (one, other)]
    return (all(names) and names[0].isdisjoint(names[1])) or are_opposed(one.poles, other.poles)


def _fits_pronoun(pronoun: Expression, other: Expression) -> bool:
    if pronoun.pronoun == "we":
        return other.kind != "other" and other.pronoun not in ("it", "they")
    return pronoun.pronoun != "it" or other.kind != "person"
