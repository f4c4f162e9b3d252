"""What French nouns mean, from the network that is derived from WOLF."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from pathlib import Path

from ..semantics import Meaning, Network, read_lines
from .words import rows

_HOW = "`spacy project run wolf` derives it from WOLF"


class Lexicon:
    """Without the file, a noun means only itself, and no adjectives are opposed."""

    def __init__(self, wolf: Path | None = None) -> None:
        self.is_empty = wolf is None
        self._network = Network() if wolf is None else _read(wolf)

    def kind(self, nouns: Iterable[str]) -> str | None:
        senses = self._network.senses.get(self.entry(nouns))
        return self._network.kinds[senses[0]] if senses else None

    def entry(self, spellings: Iterable[str]) -> str:
        """The first that the network has: "voyageur" for "voyageuse"."""
        first, *others = spellings
        return next((noun for noun in (first, *others) if noun in self._network.senses), first)

    def meaning(self, nouns: Iterable[str], kind: str | None) -> Meaning:
        return self._network.meaning(nouns, kind)

    def poles(self, adjectives: Iterable[str]) -> frozenset[int]:
        return self._network.poles(adjectives)


def _read(path: Path) -> Network:
    if not path.is_file():
        raise FileNotFoundError(f"wolf is {path}, which is not a file. {_HOW}.")
    opposites = (f"opposite:{one}:{other}" for one, other in rows("opposites"))
    try:
        network = Network([*read_lines(path), *opposites])
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise ValueError(f"wolf is {path}, which is no semantic network. {_HOW}.") from error
    if "femme" not in network.senses or "personne" not in network.senses:
        raise ValueError(f"wolf is {path}, which has no French nouns. {_HOW}.")
    return network
