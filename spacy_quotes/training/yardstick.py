"""Scores the stages after the encoder on held-out texts, from their cached readings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..attribution.attributor import attribute
from ..attribution.chains import final_chains
from ..attribution.dialogue.method import DialogueMethod
from ..candidates.entities import make_entities
from ..candidates.finder import Candidates
from ..coref.ranking.resolver import rank
from ..evaluation.coref_scores import CorefTally
from ..evaluation.quote_scores import Tally
from ..mentions.mention import Mentions
from .texts import Text

_NOVEL = 30_000  # tokens


def find_candidates(mentions: Mentions) -> Candidates:
    resolution = rank(mentions)
    chains = [[mention.label for mention in chain] for chain in resolution.chains]
    entities = make_entities(mentions, chains, resolution.members)
    return Candidates(mentions, entities, limit=15, chances=resolution.chances)


def measure(texts: Iterable[Text]) -> dict[str, dict[str, float]]:
    """Percentages for each corpus, and again with the cast for whole novels."""
    tallies = defaultdict[str, tuple[Tally, CorefTally]](lambda: (Tally(), CorefTally()))
    for text in texts:
        versions = {text.corpus: text.mentions}
        if text.gold._.characters and len(text.gold) > _NOVEL:
            versions[f"{text.corpus} with cast"] = text.mentions_with_cast()
        for name, mentions in versions.items():
            candidates, (quotes, chains) = find_candidates(mentions), tallies[name]
            choices = DialogueMethod().answer(candidates)
            final = final_chains(candidates, choices).values()
            chains.add(text.gold, [[mention.label for mention in chain] for chain in final])
            if text.gold._.speakers:
                quotes.add(text.gold, attribute(candidates, choices))
    figures = {}
    for name, (quotes, chains) in tallies.items():
        scores = quotes.speaker_scores()
        scores |= {key: chains.scores()[key] for key in ("coref_conll", "coref_named_pronouns")}
        figures[name] = {key: round(100 * n, 1) for key, n in scores.items() if n is not None}
    return figures
