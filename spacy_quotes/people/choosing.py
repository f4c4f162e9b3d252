"""Whom a vaguer name means, and whether one name is several people. In doubt, nothing is joined."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from .sighting import Group, Sighting

K = TypeVar("K", bound=Hashable)

_ODDS = 9  # to 1, at which the likeliest is taken
_CROWD = 20  # people of one name, among whom a shared word of a role is chance
_SLIPS = 0.25  # the share of documents up to which what they say is taken for an error


def by(key: Callable[[Sighting], K], sightings: Iterable[Sighting]) -> dict[K, list[Sighting]]:
    grouped = defaultdict(list)
    for each in sightings:
        grouped[key(each)].append(each)
    return grouped


def shortlist(options: Sequence[Group]) -> Sequence[Group]:
    """Of a crowd, only one who outweighs all the rest can be meant."""
    if len(options) <= _CROWD:
        return options
    return [best] if (best := _outweighing({each: len(each) for each in options})) else []


def choose(vague: Group, options: Sequence[Group], *, same_name: bool = False) -> Group | None:
    """A name that is not the same must also fit in its role, and not stand beside the other."""
    fitting = [each for each in options if vague.agrees_with(each)]
    if not same_name and any(stand_together(vague, each) for each in fitting):
        return None
    support = {each: max(map(each.role.__getitem__, vague.role), default=0) for each in fitting}
    if any(support.values()):
        return _outweighing(support)
    best = _outweighing({each: len(each) for each in fitting})
    if best and not same_name and vague.role and best.role:
        return None
    return best


def stand_together(one: Group, other: Group) -> bool:
    """A document that has both as speakers has told them apart. Of many, a few may err."""
    return len(one.pages & other.pages) > _SLIPS * len(one.pages)


def namesakes(sightings: list[Sighting], *, full_name: bool = True) -> list[Group]:
    """The people who bear one name. Those who could be any of them make a group of their own."""
    if len(sightings) == 1:
        return [Group(sightings)]
    of_gender = by(lambda each: each.gender, sightings)
    sizes = [len(of_gender.get(gender, ())) for gender in ("female", "male")]
    if min(sizes) > _SLIPS * sum(sizes):
        groups = [Group(of_gender["female"]), Group(of_gender["male"])]
        unplaced = of_gender.get(None, [])
    else:
        # One person has many descriptions, so it takes another employer too to split a full name.
        placed = by(lambda s: s.is_placed if full_name else bool(s.description), sightings)
        groups, unplaced = _circles(placed.get(True, [])), placed.get(False, [])
    if len(groups) < 2:
        return [Group(sightings)]
    options, unknown = shortlist(groups), []
    for each in unplaced:
        if group := choose(Group([each]), options, same_name=True):
            group.sightings.append(each)
        else:
            unknown.append(each)
    return [*groups, Group(unknown)] if unknown else groups


def _circles(sightings: list[Sighting]) -> list[Group]:
    """Sightings are linked by a word of their roles, or by someone who is quoted beside them."""
    ties = {s: [*s.role, *(other.parts.words[-1:] for other in s.company)] for s in sightings}
    having = defaultdict(list)
    for each, own in ties.items():
        for tie in own:
            having[tie].append(each)
    circles, seen = [], set()
    for first in sightings:
        if first not in seen:
            seen.add(first)
            circle = [first]
            for member in circle:
                reached = (each for tie in ties[member] for each in having.pop(tie, ()))
                new = [each for each in dict.fromkeys(reached) if each not in seen]
                seen.update(new)
                circle += new
            circles.append(Group(circle))
    return circles


def _outweighing(weights: dict[Group, int]) -> Group | None:
    best = max(weights, key=weights.__getitem__, default=None)
    rest = sum(weights.values()) - weights[best] if best else 0
    return best if best and weights[best] >= _ODDS * rest else None
