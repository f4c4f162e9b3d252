"""The paper's tables, for the texts of any language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ....factories.resolvers import SALIENCE_DEFAULTS
from ....papers.resolvers.salience.heuristics import HEURISTICS
from ....papers.resolvers.salience.settings import Settings
from ..tables import Cell, Table
from . import paper
from .relevance import rank_rules
from .samples import Corpora, Sample
from .scoring import MEASURES, Counts, count, count_solver, scores, with_changes
from .tuning import gains_table, settings_table, tune

CORE_F = MEASURES["Core-MR F"]
RELEVANCE = ["Alone", "Rank alone", "Loss without", "Rank by loss"]

System = Callable[[str], Counts]  # on the dev corpus of this name


class Experiments:
    def __init__(self, train: Corpora, dev: Corpora) -> None:
        self._train, self._dev = train, dev
        self._stages = tune(train)
        self.tuned = Settings(**self._stages["All tuned"])
        # The paper's solver forgets what it archives, and obliges nothing by definiteness.
        self._plain = replace(
            self.tuned, recall_names=False, indefinite_creates=False, definite_attaches=False
        )

    def texts(self, note: str) -> Table:
        rows: list[list[Cell]] = []
        for name, samples in self._dev.items():
            text = paper.TEXTS[name]
            ours, theirs = _sizes(samples), paper.SIZES[text]
            rows.append([name, len(samples), *ours, ours[1] / ours[2]])
            rows.append([f"Paper: {text}", 1, *theirs, theirs[1] / theirs[2]])
        return Table(
            "coref_texts",
            "The texts (Popescu-Belis and Robba, Table 1)",
            f"The paper's are a short story (VA) and a chapter of a novel (LPG). {note}",
            ["Text", "Documents", "Words", "Mentions", "Chains"]
            + ["Nominal", "Pronouns", "Not parsed", "Per chain"],
            rows,
        )

    def selection(self) -> Iterator[Table]:
        for name, samples in self._dev.items():
            text = paper.TEXTS[name]
            yield Table(
                f"selection_rules_{_slug(name)}",
                f"Selection rules on {name} (beside the paper's Table {2 if text == 'VA' else 3})",
                "The first row has scores, and the others the change from it. The solver has the "
                "tuned numbers and heuristic, with no recall of names and neither definiteness "
                "switch.",
                ["Rules", *MEASURES, f"Paper, on {text}"],
                _beside(
                    ([", ".join(rules) or "none"] for rules in paper.RULE_SETS),
                    (self._with_rules(samples, rules) for rules in paper.RULE_SETS),
                    paper.SELECTION[text],
                ),
            )

    def definiteness(self) -> Iterator[Table]:
        switched = [
            replace(self._plain, indefinite_creates=one, definite_attaches=other)
            for one, other in paper.SWITCHES
        ]
        for name, samples in self._dev.items():
            text = paper.TEXTS[name]
            yield Table(
                f"definiteness_{_slug(name)}",
                f"Definiteness on {name} (beside the paper's Table {4 if text == 'VA' else 5})",
                "The first row has scores, and the others the change from it.",
                ["Indefinite creates", "Definite attaches", *MEASURES, f"Paper, on {text}"],
                _beside(
                    (["always" if on else "possibly" for on in pair] for pair in paper.SWITCHES),
                    (count_solver(samples, settings) for settings in switched),
                    paper.DEFINITENESS[text],
                ),
            )

    def rule_ranking(self, corpora: Corpora) -> Table:
        rows: list[list[Cell]] = []
        for name, samples in corpora.items():
            ranked = rank_rules(self._plain.rules, partial(self._with_rules, samples), CORE_F)
            for rule, relevance in ranked.items():
                text = paper.TEXTS.get(name)
                theirs = paper.contribution(text, rule) if text else (None, None)
                rows.append([name, rule, *relevance, *theirs])
        return Table(
            "rule_ranking",
            "The selection rules, ranked (section 3.1)",
            "Core-MR F with each rule alone, and the loss when only that rule is missing.",
            ["Corpus", "Rule", *RELEVANCE, "Paper: alone", "Paper: loss"],
            rows,
        )

    def heuristics(self, rivals: Mapping[str, System]) -> Table:
        solvers = {name.upper(): replace(self._plain, heuristic=name) for name in HEURISTICS} | {
            "Shipped defaults": Settings(**SALIENCE_DEFAULTS),
            "Tuned, with recall of names": self.tuned,
            "Tuned, without rules": replace(self.tuned, rules=()),
        }
        rows: list[list[Cell]] = []
        for corpus, samples in self._dev.items():
            counts = {
                **{name: count_solver(samples, settings) for name, settings in solvers.items()},
                **{name: system(corpus) for name, system in rivals.items()},
                "One chain": count(samples, ([list(each.expressions)] for each in samples)),
                "Each mention alone": count(
                    samples, ([[m] for m in s.expressions] for s in samples)
                ),
            }
            rows += [[corpus, name, *scores(each)] for name, each in counts.items()]
        return Table(
            "heuristics",
            "Heuristics H1 to H4 (section 2.3), and baselines",
            "The paper lists them without figures. All four use the numbers that were tuned for "
            f"{self.tuned.heuristic.upper()}, and H4 asks that {self.tuned.h4_share:.0%} of the "
            "mentions fit.",
            ["Corpus", "System", *MEASURES],
            rows,
        )

    def tuning(self) -> list[Table]:
        splits = {"train": self._train, "dev": self._dev}
        return [settings_table(self._stages), gains_table(self._stages, splits)]

    def _with_rules(self, samples: Sequence[Sample], rules: Sequence[str]) -> Counts:
        return count_solver(samples, replace(self._plain, rules=rules))


def _sizes(samples: Sequence[Sample]) -> tuple[int, int, int, int, int, int | None]:
    forms = [mention.form for sample in samples for mention in sample.expressions]
    words, chains = sum(each.words for each in samples), sum(len(each.gold) for each in samples)
    counted = [each.unparsed for each in samples if each.unparsed is not None]
    pronouns = forms.count("pronoun")  # as which those that are not parsed are resolved
    unparsed = sum(counted) if counted else None
    return words, len(forms), chains, len(forms) - pronouns, pronouns - sum(counted), unparsed


def _slug(name: str) -> str:
    return name.lower().replace(" ", "_")


def _beside(
    labels: Iterable[list[str]], counts: Iterable[Counts], published: paper.Rows
) -> list[list[Cell]]:
    rows = zip(labels, with_changes(*counts), published, strict=True)
    return [[*label, *ours, " / ".join(f"{n:.1f}" for n in row)] for label, ours, row in rows]
