"""Replaces gold speakers with a resolver's chains, as in O'Keefe et al. (2013), section 6."""

from __future__ import annotations

from collections import Counter, defaultdict

from ....attribution.method import Answer
from ....candidates.entities import Entity
from ....candidates.finder import Candidates
from ....mentions.relations import source_mention
from ....results.labels import Offsets
from ....results.storage import QuoteData
from .gold import Gold

_BLOCK = 256  # characters; only quotes that share a block are compared


class Chains:
    """Finds the chain that holds a place in the text."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._mentions = sorted(candidates.entity_of, key=lambda m: (m.first, -m.stop))
        self._firsts = [mention.first for mention in self._mentions]
        self._exact = {(m.start, m.end): m for m in self._mentions}

    def at(self, place: Offsets | None) -> Entity | None:
        """That of the mention with these bounds, or else of the one at the phrase's head."""
        if place is None or not self._mentions:
            return None
        mention = self._exact.get(place) or source_mention(
            self._candidates.mentions.reading,
            QuoteData("direct", [place], sources=[place]),
            self._mentions,
            self._firsts,
        )
        return self._candidates.entity_of[mention] if mention else None


def answers(gold: Gold, candidates: Candidates) -> list[Answer | None]:
    """For each of the candidates' quotes, that of the gold quote which it overlaps most."""
    chains = Chains(candidates)
    main = _main_chains(gold, chains)

    def answer(index: int | None) -> Answer | None:
        if index is None or (speaker := gold.quotes[index].speaker) is None:
            return None
        aligned = chains.at(gold.sources[index])
        # Labels may lump the nameless together, so their sources are all that can be checked.
        return Answer(aligned, main.get(speaker) if gold.speakers[speaker].name else aligned)

    return [answer(index) for index in best_overlaps(candidates.mentions.quotes, gold.quotes)]


def _main_chains(gold: Gold, chains: Chains) -> dict[int, Entity]:
    """One chain for each speaker, and no chain twice: by their names, then by their mentions."""
    by_name: Counter[tuple[int, Entity | None]] = Counter()
    by_mention: Counter[tuple[int, Entity | None]] = Counter()
    for number, (speaker, names) in enumerate(zip(gold.speakers, gold.names, strict=True)):
        if speaker.name:
            by_name.update((number, chains.at(place)) for place in names)
            by_mention.update((number, chains.at(place)) for place in speaker.mentions)
    by_mention.update(
        (quote.speaker, chains.at(quote.source))
        for quote in gold.quotes
        if quote.speaker is not None and gold.speakers[quote.speaker].name
    )
    main: dict[int, Entity] = {}
    taken = set()
    pairs = sorted(by_name + by_mention, key=lambda pair: (-by_name[pair], -by_mention[pair]))
    for number, entity in pairs:
        if entity and number not in main and entity not in taken:
            main[number] = entity
            taken.add(entity)
    return main


def best_overlaps(quotes: list[QuoteData], others: list[QuoteData]) -> list[int | None]:
    """For each quote, the index of the other that fits it best, by intersection over union."""
    in_block = defaultdict(list)
    for index, other in enumerate(others):
        for block in _blocks(other):
            in_block[block].append(index)
    best = []
    for quote in quotes:
        near = sorted({index for block in _blocks(quote) for index in in_block[block]})
        fits = {index: fit for index in near if (fit := _overlap(quote, others[index]))}
        best.append(max(fits, key=fits.__getitem__, default=None))
    return best


def _blocks(quote: QuoteData) -> range:
    return range(quote.start // _BLOCK, quote.end // _BLOCK + 1)


def _overlap(one: QuoteData, other: QuoteData) -> float:
    shared = sum(max(min(b, d) - max(a, c), 0) for a, b in one.pieces for c, d in other.pieces)
    sizes = sum(end - start for start, end in one.pieces + other.pieces)
    return shared and shared / (sizes - shared)
