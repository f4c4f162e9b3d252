"""One function for each table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

import spacy

from ....papers.resolvers.salience.heuristics import HEURISTICS
from ....papers.resolvers.salience.settings import Settings
from ....papers.resolvers.sieve.resolver import SieveCoref
from ....stage import check_range
from ..tables import Cell, Table, bootstrap
from . import paper
from .relevance import rank_rules
from .samples import Corpora, Sample, read_corpora
from .scoring import MEASURES, Counts, count, count_solver, scores, with_changes
from .tuning import gains_table, settings_table, tune

_CORE_F = MEASURES["Core-MR F"]
_RELEVANCE = ["Alone", "Rank alone", "Loss without", "Rank by loss"]


def run(corpus: Path, *, limit: int | None = None) -> list[Table]:
    """Tune on CORPUS/train and report on CORPUS/dev, with at most `limit` documents of each."""
    if limit is not None:
        check_range("limit", limit, 1)
    dev, train = (read_corpora(corpus / split, limit) for split in ("dev", "train"))
    stages = tune(train)
    tuned = Settings(**stages["All tuned"])
    # The paper's solver forgets what it archives, and obliges nothing by definiteness.
    plain = replace(tuned, recall_names=False, indefinite_creates=False, definite_attaches=False)
    sieve = cast(SieveCoref, spacy.blank("en").create_pipe("sieve_coref"))
    return [
        _texts(dev),
        *(_selection(name, samples, plain) for name, samples in dev.items()),
        _rule_ranking(dev, plain),
        _sieve_ranking(dev, sieve),
        *(_definiteness(name, samples, plain) for name, samples in dev.items()),
        _heuristics(dev, plain, tuned, sieve),
        settings_table(stages),
        gains_table(stages, {"train": train, "dev": dev}),
    ]


def _texts(dev: Corpora) -> Table:
    rows: list[list[Cell]] = []
    for name, samples in dev.items():
        forms = [mention.form for sample in samples for mention in sample.mentions.all]
        words = sum(len(sample.mentions.reading.layout.text.split()) for sample in samples)
        chains, pronouns = sum(len(sample.gold) for sample in samples), forms.count("pronoun")
        ours = words, len(forms), chains, len(forms) - pronouns, pronouns
        theirs = paper.SIZES[paper.TEXTS[name]]
        rows.append([f"{name} dev", len(samples), *ours, ours[1] / ours[2]])
        rows.append([f"Paper: {paper.TEXTS[name]}", 1, *theirs, theirs[1] / theirs[2]])
    return Table(
        "coref_texts",
        "The texts (Popescu-Belis and Robba, Table 1)",
        "The paper's texts are French: a short story (VA) and a chapter of a novel (LPG). Our "
        "mentions have gold bounds, kinds and forms. Their heads, gender and number are predicted.",
        ["Text", "Documents", "Words", "Mentions", "Chains", "Nominal", "Pronouns", "Per chain"],
        rows,
    )


def _selection(name: str, samples: list[Sample], plain: Settings) -> Table:
    text = paper.TEXTS[name]
    counts = (count_solver(samples, replace(plain, rules=rules)) for rules in paper.RULE_SETS)
    return Table(
        f"selection_rules_{name.lower()}",
        f"Selection rules on {name} (beside the paper's Table {2 if text == 'VA' else 3})",
        "The first row has scores, and the others the change from it. The solver has the tuned "
        "numbers and heuristic, with no recall of names and neither definiteness switch.",
        ["Rules", *MEASURES, f"Paper, on {text}"],
        _beside(
            ([", ".join(rules) or "none"] for rules in paper.RULE_SETS),
            counts,
            paper.SELECTION[text],
        ),
    )


def _definiteness(name: str, samples: list[Sample], plain: Settings) -> Table:
    text = paper.TEXTS[name]
    counts = (
        count_solver(samples, replace(plain, indefinite_creates=one, definite_attaches=other))
        for one, other in paper.SWITCHES
    )
    return Table(
        f"definiteness_{name.lower()}",
        f"Definiteness on {name} (beside the paper's Table {4 if text == 'VA' else 5})",
        "The first row has scores, and the others the change from it.",
        ["Indefinite creates", "Definite attaches", *MEASURES, f"Paper, on {text}"],
        _beside(
            (["always" if on else "possibly" for on in pair] for pair in paper.SWITCHES),
            counts,
            paper.DEFINITENESS[text],
        ),
    )


def _beside(
    labels: Iterable[list[str]], counts: Iterable[Counts], published: paper.Rows
) -> list[list[Cell]]:
    rows = zip(labels, with_changes(*counts), published, strict=True)
    return [[*label, *ours, " / ".join(f"{n:.1f}" for n in row)] for label, ours, row in rows]


def _rule_ranking(dev: Corpora, plain: Settings) -> Table:
    def system(samples: list[Sample], rules: Sequence[str]) -> Counts:
        return count_solver(samples, replace(plain, rules=rules))

    return Table(
        "rule_ranking",
        "The selection rules, ranked (section 3.1)",
        "Core-MR F with each rule alone, and the loss when only that rule is missing.",
        ["Corpus", "Rule", *_RELEVANCE, "Paper: alone", "Paper: loss"],
        [
            [name, rule, *relevance, *paper.contribution(paper.TEXTS[name], rule)]
            for name, samples in dev.items()
            for rule, relevance in rank_rules(
                plain.rules, partial(system, samples), _CORE_F
            ).items()
        ],
    )


def _sieve_ranking(dev: Corpora, sieve: SieveCoref) -> Table:
    rows: list[list[Cell]] = []
    for name, samples in dev.items():
        links = [_right_links(sieve, sample) for sample in samples]
        ranked = rank_rules(sieve.sieves, partial(_count_sieve, sieve, samples), _CORE_F)
        for each, relevance in ranked.items():
            counts = [document[each] for document in links]
            made = sum(total for _, total in counts)
            rows.append([name, each, made, bootstrap(counts) if made else None, *relevance])
    return Table(
        "sieve_ranking",
        "The sieves, ranked by the same tool",
        "In the order in which they run, with the links that each adds and their precision. "
        "Scores are core-MR F. LitBank keeps appositives out of its chains.",
        ["Corpus", "Sieve", "Links", "Precision", *_RELEVANCE],
        rows,
    )


def _right_links(sieve: SieveCoref, sample: Sample) -> dict[str, tuple[int, int]]:
    owner = {mention: n for n, chain in enumerate(sample.gold) for mention in chain}
    _, links = sieve.sift(sample.mentions, sample.expressions, sieve.sieves)
    return {
        name: (sum(owner[one] == owner[other] for one, other in own), len(own))
        for name, own in links.items()
    }


def _count_sieve(sieve: SieveCoref, samples: list[Sample], sieves: Sequence[str]) -> Counts:
    return count(samples, (sieve.sift(s.mentions, s.expressions, sieves)[0] for s in samples))


def _heuristics(dev: Corpora, plain: Settings, tuned: Settings, sieve: SieveCoref) -> Table:
    systems: dict[str, Callable[[list[Sample]], Counts]] = {
        **{
            name.upper(): partial(count_solver, settings=replace(plain, heuristic=name))
            for name in HEURISTICS
        },
        "Tuned, with recall of names": partial(count_solver, settings=tuned),
        "Sieve": partial(_count_sieve, sieve, sieves=sieve.sieves),
        "Each mention alone": partial(_count_sieve, sieve, sieves=()),
    }
    return Table(
        "heuristics",
        "Heuristics H1 to H4 (section 2.3)",
        "The paper lists them without figures. All four use the numbers that were tuned for "
        f"{tuned.heuristic.upper()}, and H4 asks that {tuned.h4_share:.0%} of the mentions fit.",
        ["Corpus", "System", *MEASURES],
        [
            [corpus, name, *scores(system(samples))]
            for corpus, samples in dev.items()
            for name, system in systems.items()
        ],
    )
