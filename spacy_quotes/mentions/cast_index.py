"""Looks up the members of a cast by name."""

from __future__ import annotations

from collections import defaultdict

from ..english.names import Name, parse_name
from ..results.cast import Character


class CastIndex:
    def __init__(self, cast: list[Character]) -> None:
        self.cast = cast
        self.by_name: dict[Name, dict[int, None]] = defaultdict(dict)
        self.by_word: dict[str, dict[int, None]] = defaultdict(dict)
        self.narrator = next((n for n, each in enumerate(cast) if each.narrator), None)
        for index, character in enumerate(cast):
            for name in map(parse_name, (character.name, *character.aliases)):
                self.by_name[name][index] = None
                for word in name.words:
                    self.by_word[word][index] = None


_latest = [CastIndex([])]


def cast_index(cast: list[Character]) -> CastIndex:
    """One cast of thousands may come with every document of a run, so its index is kept."""
    index = _latest[0]
    if index.cast is not cast:
        _latest[0] = index = CastIndex(cast)
    return index
