"""Draws the grid's main results."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from .tables import Cell, Estimate, Table

# By the name of its file: a plot's title, and the table and column of each of its series.
PLOTS: dict[str, tuple[str, dict[str, tuple[str, str]]]] = {
    "methods.png": (
        "Detected quotes: each method on each resolver's chains, paired one to one",
        {each: ("paired_detected", each) for each in ("rule", "binary", "CRF, forced", "dialogue")},
    ),
    "measures.png": (
        "The rule-based method on gold quotes: one chain cheats both alignments",
        {
            "source-based": ("source_gold", "rule"),
            "canonical": ("canonical_gold", "rule"),
            "one to one": ("paired_gold", "rule"),
        },
    ),
}
_COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7"  # told apart with colour blindness too

Series = dict[str, dict[str, Estimate]]  # by corpus and resolver


def draw(tables: list[Table], folder: Path) -> None:
    from matplotlib.figure import Figure

    by_id = {table.id: table for table in tables}
    for name, (title, columns) in PLOTS.items():
        series = {label: _series(by_id[id_], column) for label, (id_, column) in columns.items()}
        corpora = list(next(iter(series.values())))
        figure = Figure(figsize=(max(3.2 * len(corpora), 8), 4), layout="constrained")
        panels = figure.subplots(1, len(corpora), sharey=True, squeeze=False)[0]
        for axes, corpus in zip(panels, corpora, strict=True):
            _bars(axes, corpus, {label: each[corpus] for label, each in series.items()})
        panels[0].set_ylabel("Right speakers, %")
        figure.suptitle(title)
        legend = panels[0].get_legend_handles_labels()
        figure.legend(*legend, loc="outside lower center", ncols=len(series), frameon=False)
        figure.savefig(folder / name, dpi=110)


def _series(table: Table, column: str) -> Series:
    series: Series = {}
    for row in table.rows:
        cell: Cell = row[table.columns.index(column)]
        if isinstance(cell, Estimate):
            series.setdefault(str(row[0]), {})[str(row[1])] = cell
    return series


def _bars(axes: Any, corpus: str, series: dict[str, dict[str, Estimate]]) -> None:
    resolvers = min(([*each] for each in series.values()), key=len)  # those that every series has
    width, places = 0.8 / len(series), np.arange(len(resolvers))
    for number, (label, estimates) in enumerate(series.items()):
        values, lows, highs = np.array([estimates[each] for each in resolvers], dtype=float).T
        at = places + (number + 0.5) * width - 0.4
        axes.bar(at, values, width, label=label, color=_COLOURS[number])
        axes.vlines(at, lows, highs, color="#333333", linewidth=0.8)
    axes.set_xticks(places, resolvers, rotation=35, ha="right")
    axes.set(title=corpus, ylim=(0, 100), axisbelow=True)
    axes.grid(axis="y", color="#dddddd")
    axes.spines[["top", "right"]].set_visible(False)
