"""The spaCy scorer for chains. Scores run from 0 to 1, and are None without data.

Mentions are matched by head: a predicted mention stands for the gold one with the same bounds or
else the shortest gold one that holds its last word, unless another covers more of that one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..corpora.gold import CHAINS
from ..english.names import parse_name
from ..results.labels import Label, Offsets
from ..results.storage import read_chains
from .coref_metrics import METRICS, Score, conll_mean

LabelledChains = list[list[Label]]
_GENDERED_PRONOUNS = ("he", "she", "him", "her", "his")


@dataclass
class CorefTally:
    """Adds up documents. With `persons`, the metrics leave out mentions of anything else."""

    persons: bool = True
    metrics: dict[str, Score] = field(default_factory=lambda: dict.fromkeys(METRICS, Score()))
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, gold: Doc, predicted: LabelledChains) -> None:
        text = gold.text
        self.counts["mentions"] += sum(map(len, predicted))
        self.counts["clashing"] += clashing_mentions(text, predicted)
        expected = read_chains(gold)
        if not expected or CHAINS not in gold.user_data.get("complete", [CHAINS]):
            return
        matched = match_mentions(expected, predicted)
        right, pronouns = named_pronouns(text, expected, predicted, matched)
        self.counts.update(documents=1, named=right, pronouns=pronouns)
        key = self._scored(expected, {m.offsets: m.offsets for c in expected for m in c})
        response = self._scored(predicted, matched)
        for name, metric in METRICS.items():
            self.metrics[name] += metric(key, response)

    def _scored(self, chains: LabelledChains, matched: dict[Offsets, Offsets]) -> list[list]:
        """A mention that is listed twice stays in its first chain."""
        place: dict[object, int] = {}
        for number, chain in enumerate(chains):
            for mention in chain:
                if not self.persons or _is_person(mention):
                    place.setdefault(matched.get(mention.offsets, mention), number)
        kept: dict[int, list] = {}
        for each, number in place.items():
            kept.setdefault(number, []).append(each)
        return list(kept.values())

    def scores(self) -> dict[str, float | None]:
        counts, scores = self.counts, {"coref_conll": conll_mean(self.metrics)}
        for name, score in self.metrics.items():
            scores[f"coref_{name}_p"] = score.precision
            scores[f"coref_{name}_r"] = score.recall
            scores[f"coref_{name}_f"] = score.f1
        return {
            **{name: value if counts["documents"] else None for name, value in scores.items()},
            "coref_named_pronouns": _share(counts["named"], counts["pronouns"]),
            "coref_honorific_clashes": _share(counts["clashing"], counts["mentions"]),
        }


def score_coref(
    examples: Iterable[Example], *, persons: bool = True, **_: Any
) -> dict[str, float | None]:
    tally = CorefTally(persons)
    for example in examples:
        tally.add(example.reference, read_chains(example.predicted))
    return tally.scores()


def match_mentions(gold: LabelledChains, predicted: LabelledChains) -> dict[Offsets, Offsets]:
    """The gold mention that each predicted one stands for, if any. No two stand for the same."""
    wanted = {mention.offsets for chain in gold for mention in chain}
    shortest_at: dict[int, Offsets] = {}
    for start, end in sorted(wanted, key=lambda span: (span[0] - span[1], span)):
        shortest_at.update(dict.fromkeys(range(start, end), (start, end)))
    claims: dict[Offsets, list[Offsets]] = {}
    for span in sorted({mention.offsets for chain in predicted for mention in chain}):
        if target := span if span in wanted else shortest_at.get(span[1] - 1):
            claims.setdefault(target, []).append(span)
    return {
        max(spans, key=lambda span: (span == target, span[1] - max(span[0], target[0]))): target
        for target, spans in claims.items()
    }


def named_pronouns(
    text: str, gold: LabelledChains, predicted: LabelledChains, matched: dict[Offsets, Offsets]
) -> tuple[int, int]:
    """How many he, she, him, her and his of named people are in a chain where over half of the
    names are that person's, and how many there are."""
    owner = {mention.offsets: n for n, chain in enumerate(gold) for mention in chain}
    names = {m.offsets for chain in gold for m in chain if m.name == "person name"}
    named = {owner[name] for name in names}
    pronouns = {
        (start, end)
        for (start, end), person in owner.items()
        if person in named and text[start:end].lower() in _GENDERED_PRONOUNS
    }
    right: set[Offsets] = set()
    for chain in predicted:
        spans = [matched.get(mention.offsets) for mention in chain]
        votes = Counter(
            owner[span] if span else None
            for mention, span in zip(chain, spans, strict=True)
            if span in names or mention.name.endswith(" name")
        )
        total = votes.total()
        right.update(s for s in spans if s and s in pronouns and 2 * votes[owner[s]] > total)
    return len(right), len(pronouns)


def clashing_mentions(text: str, chains: LabelledChains) -> int:
    """How many mentions are in chains with more than one honorific (O'Keefe et al., 2013).

    Spellings of one honorific, such as "Mr." and "Mister", do not clash.
    """

    def honorifics(chain: list[Label]) -> set[str]:
        names = (text[m.start : m.end] for m in chain if m.name in ("person name", ""))
        return {parse_name(name).honorific for name in names if not name.islower()} - {""}

    return sum(len(chain) for chain in chains if len(honorifics(chain)) > 1)


def _is_person(mention: Label) -> bool:
    """A mention without a label, or of unknown kind, may be a person."""
    return mention.name.partition(" ")[0] in ("person", "unknown", "")


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
