"""What nouns and adjectives mean, from a network that is derived from WordNet.

A line of the network is one of:

    KIND:DISTANCES:NOUNS       a concept; its parents are so many concepts back
    plural:PLURAL:SINGULAR     an irregular plural
    opposite:WORDS:WORDS       adjectives that exclude each other
"""

from __future__ import annotations

import gzip
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from .words import DATA

NETWORK = "semantic_network.txt.gz"
_PLURAL_ENDINGS = (("men", "man"), ("ies", "y"), ("s", ""), ("es", ""))


class Meaning(NamedTuple):
    """Concepts are numbers, and a noun that the network lacks is a concept of its own."""

    senses: frozenset[int | str] = frozenset()
    implied: frozenset[int | str] = frozenset()  # the senses, and every concept above them

    def is_a(self, other: Meaning) -> bool:
        """A surgeon is a doctor, and so is a physician."""
        return not other.senses.isdisjoint(self.implied)


@dataclass
class _Network:
    kinds: list[str] = field(default_factory=list)
    parents: list[tuple[int, ...]] = field(default_factory=list)
    senses: dict[str, list[int]] = field(default_factory=dict)
    singulars: dict[str, str] = field(default_factory=dict)
    poles: dict[str, list[int]] = field(default_factory=dict)  # opposite poles are n and -n

    def above(self, concept: int) -> set[int]:
        return {concept}.union(*map(self.above, self.parents[concept]))


@lru_cache(maxsize=20_000)
def meaning(nouns: tuple[str, ...], kind: str, plural: bool = False) -> Meaning:
    """Of something that is all of these nouns. Senses of its kind are preferred to others."""
    network, senses = _network(), set[int | str]()
    for noun in map(_singular, nouns) if plural else nouns:
        known = network.senses.get(noun, [])
        senses.update([n for n in known if network.kinds[n] == kind] or known or [noun])
    above = (network.above(sense) for sense in senses if isinstance(sense, int))
    return Meaning(frozenset(senses), frozenset(senses.union(*above)))


def is_common_word(word: str) -> bool:
    """Whether the network has the word. This does not build the network."""
    return word in _words()


def poles(adjectives: Iterable[str]) -> frozenset[int]:
    """The ends of scales that adjectives stand for, such as old against young."""
    return frozenset(pole for word in adjectives for pole in _network().poles.get(word, ()))


def are_opposed(one: frozenset[int], other: frozenset[int]) -> bool:
    """Whether two sets of poles take different ends of a scale, and the same end of none."""
    return any(-pole in other for pole in one) and one.isdisjoint(other)


def _singular(noun: str) -> str:
    stems = (noun.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if noun.endswith(old))
    known = (stem for stem in stems if stem in _network().senses)
    return _network().singulars.get(noun) or next(known, noun)


def _lines() -> list[str]:
    lines = gzip.decompress((DATA / NETWORK).read_bytes()).decode().splitlines()
    return [line for line in lines if not line.startswith("#")]


@cache
def _words() -> frozenset[str]:
    return frozenset(" ".join([line.rpartition(":")[2] for line in _lines()]).split())


@cache
def _network() -> _Network:
    network = _Network()
    rows = (line.split(":") for line in _lines())
    for number, (label, left, right) in enumerate(rows):
        if label == "plural":
            network.singulars[left] = right
        elif label == "opposite":
            for pole, words in ((number, left), (-number, right)):
                for word in words.split():
                    network.poles.setdefault(word, []).append(pole)
        else:  # concepts come first, so a row's number is its concept's
            network.kinds.append(label)
            network.parents.append(tuple(number - int(back) for back in left.split()))
            for noun in right.split():
                network.senses.setdefault(noun, []).append(number)
    return network
