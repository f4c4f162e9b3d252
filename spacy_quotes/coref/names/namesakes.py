"""Short names that could mean more than one person, so that each use is decided in its place."""

from __future__ import annotations

from collections import defaultdict

from .fits import BARRED, fits
from .forms import NAME, Form
from .group import Named

_SHORTENINGS = ("surname", "titled_surname", "given_name")
_MOST_BEARERS = 16  # of one word


def namesakes(groups: list[Named]) -> dict[int, set[int]]:
    """By the index of a mention, the numbers of the other groups that it could mean."""
    bearers: dict[str, list[tuple[int, Form]]] = defaultdict(list)
    number_of = {group.member: number for number, group in enumerate(groups)}
    forms = [(n, form) for n, group in enumerate(groups) for form in group.forms]
    for number, form in forms:
        if form.sort == NAME and form.kind == "person" and len(form.name.words) > 1:
            for word in form.name.words:
                bearers[word].append((number, form))
    found = {}
    for number, form in forms:
        others = set()
        if form.is_listed:
            members = form.mentions[0].members if form.mentions else ()
            others = {number_of[member] for member in members if member in number_of}
        elif form.sort == NAME and form.kind == "person" and len(form.name.words) == 1:
            for other, full in bearers[form.name.words[0]][:_MOST_BEARERS]:
                fit, genders = fits(form, full), {form.name.honorific_gender, groups[other].gender}
                if fit[0] in _SHORTENINGS and BARRED not in fit and genders != {"male", "female"}:
                    others.add(other)
        if others := others - {number}:
            found.update(dict.fromkeys((mention.index for mention in form.mentions), others))
    return found
