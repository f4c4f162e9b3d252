"""Scores the stages after the encoder on texts that they have not seen."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from ..attribution.attributor import attribute
from ..attribution.chains import final_chains
from ..attribution.dialogue.method import DialogueMethod
from ..coref.names.grouping import group_names
from ..corpora.casts import CASTS
from ..evaluation.coref_scores import CorefTally
from ..evaluation.matching import one_to_one
from ..evaluation.quote_scores import Tally
from .entities import GoldEntities
from .texts import Text

_NOVEL = 30_000  # tokens


def measure(texts: Iterable[Text]) -> dict[str, dict[str, float]]:
    """Percentages for each corpus, and again with the cast for whole novels."""
    tallies = defaultdict[str, tuple[Tally, CorefTally]](lambda: (Tally(), CorefTally()))
    joined = Counter[bool]()
    for text in texts:
        if f"{text.corpus}.spacy" == CASTS:
            joined.update(names_joined(text))
        if text.has_only_cast:
            continue
        versions = {text.corpus: text.candidates}
        if text.gold._.characters and len(text.gold) > _NOVEL:
            versions[f"{text.corpus} with cast"] = text.with_cast
        for name, candidates in versions.items():
            quotes, chains = tallies[name]
            choices = DialogueMethod().answer(candidates)
            final = final_chains(candidates, choices).values()
            chains.add(text.gold, [[mention.label for mention in chain] for chain in final])
            if text.gold._.speakers:
                quotes.add(text.gold, attribute(candidates, choices))
    figures = (
        {"identity": {"names": round(100 * joined[True] / joined.total(), 1)}} if joined else {}
    )
    for name, (quotes, chains) in tallies.items():
        scores = quotes.speaker_scores()
        scores |= {key: chains.scores()[key] for key in ("coref_conll", "coref_named_pronouns")}
        figures[name] = {key: round(100 * n, 1) for key, n in scores.items() if n is not None}
    return figures


def names_joined(text: Text) -> list[bool]:
    """For each use of a character's name, whether it is in the one group that stands for them."""
    gold, groups = GoldEntities(text).of_mentions.tolist(), group_names(text.mentions)
    pairs = [(n, gold[m.index]) for n, each in enumerate(groups) for m in each.mentions]
    known = [(group, character) for group, character in pairs if character >= 0]
    character_of = one_to_one(known)
    return [character_of.get(group) == character for group, character in known]
