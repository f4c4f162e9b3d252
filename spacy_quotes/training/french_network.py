"""Derives a semantic network for French from WOLF's words and WordNet's hierarchy.

WOLF is under CeCILL-C, so neither it nor the result is shipped.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

from ..semantics import write_lines
from .semantic_network import Synset, concepts, licence, read_rows, read_synsets


def build_french_network(corpora: Path, wordnet: Path, output: Path) -> None:
    """Write the file OUTPUT. CORPORA holds `omw`, and WORDNET holds WordNet 3.0's `data.noun`."""
    wolf = corpora / "omw" / "wns" / "fra" / "wn-data-fra.tab"
    if not wolf.is_file():
        raise FileNotFoundError(f"{wolf} is missing. Run `spacy project run fetch`.")
    synsets, senses = read_synsets(wordnet / "data.noun"), _senses(wolf)
    if not all(sense in synsets for own in senses.values() for sense in own):
        raise ValueError(f"WOLF needs WordNet 3.0, and {wordnet} has another version.")
    weights, nouns = _weights(wordnet, synsets), defaultdict(list)
    for noun, own in sorted(senses.items()):
        # WOLF has no order of senses, and was made by translation: "homme" has all those of "man".
        # One sense did better than two or three on the study's training texts.
        if common := [sense for sense in own if any(map(str.islower, synsets[sense].words))]:
            nouns[min(common, key=lambda sense: (-weights[sense], sense))].append(noun)
    output.parent.mkdir(parents=True, exist_ok=True)
    notices = ["Derived from WOLF (Sagot and Fišer), under CeCILL-C, and from WordNet."]
    comments = [f"# {line}" for line in (*notices, *licence(wordnet))]
    write_lines([*comments, *concepts(synsets, nouns)], output)


def _senses(wolf: Path) -> dict[str, set[str]]:
    """The synsets of each common noun that is a single word."""
    senses = defaultdict(set)
    for line in wolf.read_text("utf8").splitlines():
        synset, _, word = line.split("\t")[:3]
        if synset.endswith("-n") and word.islower() and word.replace("-", "").isalpha():
            senses[word].add(synset.removesuffix("-n"))
    return senses


def _weights(wordnet: Path, synsets: dict[str, Synset]) -> Counter[str]:
    """How often WordNet's tagged texts use each synset."""
    rows = read_rows(wordnet / "index.noun")
    senses = {word: rest[-int(count) :] for word, _, count, *rest in rows}
    weights = Counter[str]()
    for key, number, count in read_rows(wordnet / "cntlist.rev"):
        word, _, place = key.partition("%")
        if place.startswith("1:"):  # a noun
            for sense in senses.get(word, [])[int(number) - 1 : int(number)]:
                weights[sense] += int(count)
    return weights
