"""Makes tables of the grid's counts."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...coref_metrics import Score
from ..settings import GOLD, ONE_CHAIN
from ..tables import Cell, Table, bootstrap, percentage
from .experiment import BINARY, CRF, DIALOGUE, FORCED, METHODS, PAIRED, RULE, Key, Results
from .paper import PAPER
from .texts import ALIGNMENTS, CANONICAL, DETECTED, GIVEN, QUOTE_SETS, SOURCE

_ROW = ["Corpus", "Resolver"]
_MEASURES = {
    SOURCE: "Source-based alignment",
    CANONICAL: "Canonical alignment",
    PAIRED: "One-to-one pairing",
}
_PAPERS_TABLES = {(SOURCE, GIVEN): " (Table 3)", (CANONICAL, GIVEN): " (Table 4)"}
# The quotes and the method on either side of a subtraction.
_DIFFERENCES = {
    "binary - rule": ((GIVEN, BINARY), (GIVEN, RULE)),
    "CRF - binary": ((GIVEN, CRF), (GIVEN, BINARY)),
    "CRF, forced - CRF": ((GIVEN, FORCED), (GIVEN, CRF)),
    "dialogue - binary": ((GIVEN, DIALOGUE), (GIVEN, BINARY)),
    "binary: detected - gold quotes": ((DETECTED, BINARY), (GIVEN, BINARY)),
}


def make_tables(results: Results) -> list[Table]:
    ours = [
        _corpora(results),
        _intrinsic(results),
        *(_accuracy(results, measure, quotes) for quotes in QUOTE_SETS for measure in _MEASURES),
        _differences(results),
        _unaligned(results),
        _errors(results),
    ]
    return [each for t in ours if t.rows for each in (t, PAPER.get(t.id)) if each]


def _rows(results: Results, measure: str, *left_out: str) -> list[tuple[str, str]]:
    """The pairs of corpus and resolver that have a measure, by corpus."""
    corpora = list(dict.fromkeys(key.corpus for key in results))
    keys = (key for key in results if key.measure == measure and key.resolver not in left_out)
    pairs = dict.fromkeys((key.corpus, key.resolver) for key in keys)
    return sorted(pairs, key=lambda pair: corpora.index(pair[0]))


def _totals(results: Results, key: Key) -> list[int]:
    return np.sum(results[key], axis=0, dtype=int).tolist()


def _corpora(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for corpus, _ in _rows(results, "size"):
        texts, tokens, quotes, sourced, chained = _totals(results, Key("size", corpus))
        chains = "all" if chained == texts else "speakers only"
        training = _totals(results, Key("training", corpus))[1:3]
        rows.append([corpus, texts, tokens, quotes, sourced, chains, *training])
    return Table(
        "corpora",
        "The corpora (Table 1)",
        "The dev texts, their quotes with a known speaker, and what the learners train on.",
        ["Corpus", "Texts", "Tokens", "Quotes", "With a source", "Gold chains"]
        + ["Training tokens", "Training quotes"],
        rows,
    )


def _intrinsic(results: Results) -> Table:
    def mean_f1(metrics: list[int], totals: np.ndarray) -> float:
        return 100 * float(np.mean([Score(*totals[4 * n : 4 * n + 4]).f1 for n in metrics]))

    statistics = [partial(mean_f1, metrics) for metrics in ([0], [1], [2], [0, 1, 2])]
    return Table(
        "intrinsic",
        "Intrinsic scores (Table 2)",
        "F1 on persons, from raw text. Predicted mentions are matched with gold ones by head.",
        [*_ROW, "MUC", "B3", "CEAF-e", "CoNLL"],
        [
            [*row, *(bootstrap(results[Key("intrinsic", *row, DETECTED)], s) for s in statistics)]
            for row in _rows(results, "intrinsic", GOLD)
        ],
    )


def _accuracy(results: Results, measure: str, quotes: str) -> Table:
    def cell(row: tuple[str, str], method: str) -> Cell:
        counts = results.get(Key(measure, *row, quotes, method))
        return bootstrap(counts) if counts else None

    return Table(
        f"{measure}_{quotes}",
        f"{_MEASURES[measure]}, {quotes} quotes{_PAPERS_TABLES.get((measure, quotes), '')}",
        "Percentage of gold quotes with the right speaker.",
        [*_ROW, *METHODS],
        [[*row, *(cell(row, method) for method in METHODS)] for row in _rows(results, measure)],
    )


def _differences(results: Results) -> Table:
    automatic = _rows(results, SOURCE, GOLD, ONE_CHAIN)

    def pooled(corpus: str, side: tuple[str, str]) -> np.ndarray:
        return np.sum([results[Key(SOURCE, *r, *side)] for r in automatic if r[0] == corpus], 0)

    def cell(corpus: str, sides: tuple[tuple[str, str], ...]) -> Cell:
        counts = np.hstack([pooled(corpus, side) for side in sides])
        return bootstrap(counts, lambda totals: percentage(totals) - percentage(totals[2:]))

    return Table(
        "differences",
        "Differences between methods",
        "In points under source-based alignment, as a mean over the automatic resolvers. "
        "Both sides are resampled together.",
        ["Corpus", *_DIFFERENCES],
        [
            [corpus, *(cell(corpus, sides) for sides in _DIFFERENCES.values())]
            for corpus in dict(automatic)
        ],
    )


def _unaligned(results: Results) -> Table:
    def cells(row: tuple[str, str], alignment: str) -> list[Cell]:
        key = Key("unaligned", *row, GIVEN, alignment)
        return [_totals(results, key)[0], bootstrap(results[key])]

    return Table(
        "unaligned",
        "Unaligned speakers (Table 5)",
        "Gold quotes whose speaker has no mention in the resolver's chains.",
        [*_ROW, "Source", "Source, %", "Canonical", "Canonical, %"],
        [
            [*row, *(cell for alignment in ALIGNMENTS for cell in cells(row, alignment))]
            for row in _rows(results, "unaligned", ONE_CHAIN)
        ],
    )


def _errors(results: Results) -> Table:
    def cells(row: tuple[str, str]) -> list[Cell]:
        pronouns, honorifics = (Key(name, *row, DETECTED) for name in ("pronouns", "honorifics"))
        lone, _, gendered, you = _totals(results, pronouns)
        both = bootstrap(results[honorifics], lambda totals: percentage(totals[::-1]))
        clashing = bootstrap(results[honorifics])
        return [lone, bootstrap(results[pronouns]), gendered, you, clashing, both]

    return Table(
        "errors",
        "Errors in the chains (section 8)",
        "Pronouns that are linked to nothing, and the share of mentions in chains with more than "
        "one honorific, or with those of both genders.",
        [*_ROW, "Singleton pronouns", "% of pronouns", "Gendered", '"You"']
        + ["Clashing, %", "Both genders, %"],
        [[*row, *cells(row)] for row in _rows(results, "pronouns", ONE_CHAIN)],
    )
