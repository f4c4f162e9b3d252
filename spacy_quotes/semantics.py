"""What nouns and adjectives mean, in any language: a network over WordNet's hierarchy.

A network is a gzipped text file, and each of its lines is one of:

    KIND:DISTANCES:NOUNS       a concept; its parents are so many concepts back
    plural:PLURAL:SINGULAR     an irregular plural
    opposite:WORDS:WORDS       adjectives that exclude each other
"""

from __future__ import annotations

import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Meaning(NamedTuple):
    """Concepts are numbers, and a noun that the network lacks is a concept of its own."""

    senses: frozenset[int | str] = frozenset()
    implied: frozenset[int | str] = frozenset()  # the senses, and every concept above them

    def is_a(self, other: Meaning) -> bool:
        """A surgeon is a doctor, and so is a physician."""
        return not other.senses.isdisjoint(self.implied)


class Network:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        self.kinds: list[str] = []
        self.senses: dict[str, list[int]] = {}
        self.singulars: dict[str, str] = {}
        self._parents: list[tuple[int, ...]] = []
        self._poles: dict[str, list[int]] = {}  # opposite poles are n and -n
        for number, (label, left, right) in enumerate(line.split(":") for line in lines):
            if label == "plural":
                self.singulars[left] = right
            elif label == "opposite":
                for pole, words in ((number, left), (-number, right)):
                    for word in words.split():
                        self._poles.setdefault(word, []).append(pole)
            else:  # concepts come first, so a row's number is its concept's
                self.kinds.append(label)
                self._parents.append(tuple(number - int(back) for back in left.split()))
                for noun in right.split():
                    self.senses.setdefault(noun, []).append(number)

    def meaning(self, nouns: Iterable[str], kind: str | None) -> Meaning:
        """Of something that is all of these nouns. Senses of its kind are preferred to others."""
        senses = set[int | str]()
        for noun in nouns:
            known = self.senses.get(noun, [])
            senses.update([n for n in known if self.kinds[n] == kind] or known or [noun])
        above = (self._above(sense) for sense in senses if isinstance(sense, int))
        return Meaning(frozenset(senses), frozenset(senses.union(*above)))

    def poles(self, adjectives: Iterable[str]) -> frozenset[int]:
        """The ends of scales that adjectives stand for, such as old against young."""
        return frozenset(pole for word in adjectives for pole in self._poles.get(word, ()))

    def _above(self, concept: int) -> set[int]:
        return {concept}.union(*map(self._above, self._parents[concept]))


def are_opposed(one: frozenset[int], other: frozenset[int]) -> bool:
    """Whether two sets of poles take different ends of a scale, and the same end of none."""
    return any(-pole in other for pole in one) and one.isdisjoint(other)


def read_lines(path: Path) -> list[str]:
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    return [line for line in lines if not line.startswith("#")]


def write_lines(lines: Iterable[str], path: Path) -> None:
    text = "".join(f"{line}\n" for line in lines)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
