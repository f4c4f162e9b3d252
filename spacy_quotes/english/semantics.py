"""What English nouns and adjectives mean, from the network that is derived from WordNet."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache

from ..semantics import Meaning, Network, read_lines
from .words import DATA

NETWORK = "semantic_network.txt.gz"
_PLURAL_ENDINGS = (("men", "man"), ("ies", "y"), ("s", ""), ("es", ""))


@lru_cache(maxsize=20_000)
def meaning(nouns: tuple[str, ...], kind: str, plural: bool = False) -> Meaning:
    return _network().meaning(map(_singular, nouns) if plural else nouns, kind)


def is_common_word(word: str) -> bool:
    """Whether the network has the word. This does not build the network."""
    return word in _words()


def poles(adjectives: Iterable[str]) -> frozenset[int]:
    return _network().poles(adjectives)


def _singular(noun: str) -> str:
    stems = (noun.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if noun.endswith(old))
    known = (stem for stem in stems if stem in _network().senses)
    return _network().singulars.get(noun) or next(known, noun)


@cache
def _words() -> frozenset[str]:
    lines = read_lines(DATA / NETWORK)
    return frozenset(" ".join([line.rpartition(":")[2] for line in lines]).split())


@cache
def _network() -> Network:
    return Network(read_lines(DATA / NETWORK))
