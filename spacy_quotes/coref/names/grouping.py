"""Joins forms into people and organizations, the likeliest pairs first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...features import Features
from ...mentions.mention import Mentions
from ...weights import IDENTITY
from .evidence import Evidence, Group, add_up
from .forms import EPITHET, NAME, NARRATOR
from .gender import femaleness, shown_gender
from .group import Named

_LIKELY = 0.5
_MOST_ROUNDS = 25


class Pairs(NamedTuple):
    groups: list[Group]
    small: np.ndarray
    large: np.ndarray
    features: Features


Judge = Callable[[Pairs], np.ndarray]  # the chance that each pair is one


def group_names(mentions: Mentions) -> list[Named]:
    """Those who have a name or narrate. Each name and each narrated "I" is in exactly one."""
    groups = identify(Evidence(mentions)) if mentions.all else []
    return [group for group in groups if group.mentions or group.narration]


def identify(evidence: Evidence, judge: Judge | None = None) -> list[Named]:
    """Everyone in the text who has a form, if only an epithet."""
    if not evidence.forms:
        return []
    judge = judge or _network(evidence)
    owner, candidates = _first_owners(evidence), evidence.candidates()
    # Names come first, or "the old lady" would bring together every old lady in the book.
    for epithets in (False, True):
        for _ in range(_MOST_ROUNDS):
            owner, groups = _numbered(evidence, owner)
            target = _joins(evidence, judge, groups, owner, candidates, epithets)
            if (target[owner] == owner).all():
                break
            owner = target[owner]
    return _named(evidence, *_numbered(evidence, owner))


def _joins(
    evidence: Evidence,
    judge: Judge,
    groups: list[Group],
    owner: np.ndarray,
    candidates: np.ndarray,
    epithets: bool,
) -> np.ndarray:
    """The group that each group joins in this round, or its own number."""
    target, taken = np.arange(len(groups)), set[int]()
    large, small = np.divmod(np.unique(np.sort(owner[candidates]) @ [len(groups), 1]), len(groups))
    is_member = np.array([_member(evidence, group) is not None for group in groups], bool)
    has_name = np.bincount(owner, [f.sort != EPITHET for f in evidence.forms], len(groups)) > 0
    may_join = (small != large) & ~(is_member[small] & is_member[large])
    may_join &= (has_name[small] & has_name[large]) != epithets
    if not may_join.any():
        return target
    small, large = small[may_join], large[may_join]
    features, barred = evidence.compare(groups, owner, small, large)
    if barred.all():
        return target
    small, large = small[~barred], large[~barred]
    chances = judge(Pairs(groups, small, large, features[~barred]))
    # A pair joins when neither has a likelier partner, since each join changes the evidence.
    for n in np.argsort(-chances, kind="stable")[: (chances > _LIKELY).sum()].tolist():
        if taken.isdisjoint(pair := (int(small[n]), int(large[n]))):
            target[pair[0]] = pair[1]
        taken.update(pair)
    return target


def _network(evidence: Evidence) -> Judge:
    network = evidence.mentions.reading.models.network(IDENTITY)
    return lambda pairs: network({"pairs": pairs.features})[0]


def _first_owners(evidence: Evidence) -> np.ndarray:
    """The forms of one member of the cast are together, as are a narrator and their name."""
    firsts: dict[object, int] = {}
    owner = []
    for number, form in enumerate(evidence.forms):
        if form.is_listed:
            number = firsts.setdefault(form.member, number)
        elif form.sort == NARRATOR:
            number = firsts.get(form.same_as, number)
        if form.sort == NAME and form.kind == "person":
            firsts[form.name] = number
        owner.append(number)
    return np.array(owner, int)


def _numbered(evidence: Evidence, owner: np.ndarray) -> tuple[np.ndarray, list[Group]]:
    """The most used group comes first, and in each group the most used form."""
    members = defaultdict(list)
    for form in np.argsort(-evidence.sizes, kind="stable").tolist():
        members[owner[form]].append(form)
    sizes = np.bincount(owner, evidence.sizes)
    order = sorted(members, key=lambda number: -sizes[number])
    numbers = np.zeros(len(sizes), int)
    numbers[order] = np.arange(len(order))
    return numbers[owner], [tuple(members[number]) for number in order]


def _member(evidence: Evidence, group: Group) -> int | None:
    return next((evidence.forms[n].member for n in group if evidence.forms[n].is_listed), None)


def _named(evidence: Evidence, owner: np.ndarray, groups: list[Group]) -> list[Named]:
    leanings = femaleness(add_up(evidence.gender_signs, owner, len(groups))).tolist()
    named = []
    for group, leaning in zip(groups, leanings, strict=True):
        forms, member = [evidence.forms[n] for n in group], _member(evidence, group)
        given = None if member is None else evidence.mentions.cast[member].gender
        if forms[0].mentions:
            kind = forms[0].kind
            named.append(Named(kind, forms, member, given or shown_gender(forms), leaning))
    return named
