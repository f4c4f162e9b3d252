"""The figures of O'Keefe et al. (2013), keyed by the id of our table that they go beside."""

from __future__ import annotations

from ..tables import Table

_GRID = ["Corpus", "Resolver", "rule", "binary", "CRF"]

PAPER = {
    "corpora": Table(
        "paper_corpora",
        "The paper's Table 1",
        "",
        ["Corpus", "Texts", "Tokens", "Quotes"],
        [
            ["SMHC", 965, 601_000, 6705],
            ["PARC", 2280, 1_139_000, 9961],
            ["LIT", 11, 407_000, 3486],
            ["P&P", 1, 144_000, 1692],
        ],
    ),
    "intrinsic": Table(
        "paper_intrinsic",
        "The paper's Table 2",
        "Some of these figures are on gold mentions.",
        ["Corpus", "Resolver", "MUC", "B3"],
        [
            ["MUC-6", "Stanford", 78.2, 73.8],
            ["MUC-6", "Reconcile", 66.4, 70.8],
            ["CoNLL-2011", "Stanford", 59.6, 68.9],
        ],
    ),
    "source_gold": Table(
        "paper_source",
        "The paper's Table 3",
        "",
        _GRID,
        [
            ["SMHC", "naive", 70, 73, 72],
            ["SMHC", "Stanford", 68, 78, 76],
            ["SMHC", "Reconcile", 69, 76, 76],
            ["SMHC", "gold", 74, 78, 75],
            ["PARC", "naive", 63, 65, 68],
            ["PARC", "Stanford", 80, 82, 83],
            ["PARC", "Reconcile", 77, 80, 81],
            ["PARC", "gold", 87, 92, 92],
            ["LIT", "naive", 44, 46, 37],
            ["LIT", "Stanford", 40, 48, 40],
            ["LIT", "Reconcile", 37, 50, 37],
            ["LIT", "gold", 54, 54, 50],
            ["P&P", "naive", 60, 62, 54],
            ["P&P", "Stanford", 44, 56, 53],
            ["P&P", "Reconcile", 45, 51, 45],
            ["P&P", "gold", 54, 62, 57],
        ],
    ),
    "canonical_gold": Table(
        "paper_canonical",
        "The paper's Table 4",
        "",
        _GRID,
        [
            ["SMHC", "naive", 51, 54, 52],
            ["SMHC", "Stanford", 40, 47, 46],
            ["SMHC", "Reconcile", 39, 45, 43],
            ["P&P", "naive", 34, 47, 41],
            ["P&P", "Stanford", 32, 43, 33],
            ["P&P", "Reconcile", 37, 50, 38],
        ],
    ),
    "unaligned": Table(
        "paper_unaligned",
        "The paper's Table 5",
        "",
        ["Alignment", "Resolver", "SMHC", "PARC", "LIT", "P&P"],
        [
            ["source", "naive", 352, 656, 214, 0],
            ["source", "Stanford", 19, 45, 6, 0],
            ["source", "Reconcile", 22, 25, 13, 0],
            ["canonical", "naive", 367, None, None, 0],
            ["canonical", "Stanford", 285, None, None, 0],
            ["canonical", "Reconcile", 297, None, None, 0],
        ],
    ),
    "errors": Table(
        "paper_errors",
        "The paper's section 8",
        "",
        ["Corpus", "Resolver", "Singleton pronouns", "% of pronouns", "Gendered", "Clashing, %"],
        [
            ["LIT", "Stanford", 1238, None, 154, 1.7],
            ["LIT", "Reconcile", 13938, 35, None, 1.9],
            ["P&P", "Stanford", 361, None, 43, 10.0],
            ["P&P", "Reconcile", 5501, 33, None, 9.9],
        ],
    ),
}
