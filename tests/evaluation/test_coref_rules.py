import re

import numpy as np
import pytest

from spacy_quotes.corpora.gold import CHAINS, gold_doc, write_docs
from spacy_quotes.evaluation.study.coref_rules import paper
from spacy_quotes.evaluation.study.coref_rules.english import run
from spacy_quotes.evaluation.study.coref_rules.optimiser import optimise
from spacy_quotes.evaluation.study.coref_rules.relevance import rank_rules
from spacy_quotes.results.labels import Label
from spacy_quotes.results.storage import write_chains

TEXT = (
    "Mrs. Vane met Mr. Holt and a sailor. She paid the sailor. He thanked Mrs. Vane, and she left."
)
PEOPLE = [
    {r"Mrs\. Vane": "name", r"[Ss]he": "pronoun"},
    {r"Mr\. Holt": "name"},
    {r"(a|the) sailor": "description", "He": "pronoun"},
]


def document():
    doc = gold_doc(TEXT, id="story", genre="fiction", complete=[CHAINS])
    chains = [
        [
            Label(*match.span(), f"person {form}")
            for pattern, form in person.items()
            for match in re.finditer(rf"\b{pattern}\b", TEXT)
        ]
        for person in PEOPLE
    ]
    write_chains(doc, chains)
    return doc


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for name in ("train/gum", "train/litbank", "dev/gum", "dev/litbank"):
        write_docs([document() for _ in range(3)], folder / f"{name}.spacy")
    return folder


@pytest.fixture(scope="module")
def tables(corpus):
    return {table.id: table for table in run(corpus, limit=2)}


def test_a_second_run_gives_the_same_tables(corpus, tables):
    assert run(corpus, limit=2) == list(tables.values())


def test_limit_caps_the_documents(tables):
    assert tables["coref_texts"].rows[0][:5] == ["GUM", 2, 2 * len(TEXT.split()), 16, 6]


def test_no_rules_make_one_chain(tables):
    whole, *_, none = tables["selection_rules_litbank"].rows
    recall, precision = (whole[n].value + none[n].value for n in (2, 3))
    assert (none[0], recall, precision) == ("none", pytest.approx(100), pytest.approx(100 * 3 / 7))


def test_the_ranking_agrees_with_the_rule_sets(tables):
    without_gender = tables["selection_rules_gum"].rows[1]
    gender = tables["rule_ranking"].rows[0]
    assert gender[4].value == pytest.approx(-without_gender[4].value)


def test_tuning_never_loses_on_train(tables):
    for _, split, _, numbers, everything in tables["salience_gains"].rows:
        assert split == "dev" or 0 <= numbers.value <= everything.value


def test_the_papers_figures_are_consistent():
    """Each F follows from its recall and precision, which would show a slip in copying them."""
    for first, *changes in (*paper.SELECTION.values(), *paper.DEFINITENESS.values()):
        for _, recall, precision, f, _ in (first, *np.add(first, changes)):
            assert 2 * recall * precision / (recall + precision) == pytest.approx(f, abs=0.2)


def test_rules_are_ranked_both_ways():
    def system(rules):  # "a" and "b" do the same work
        return np.array([[5 * ("a" in rules or "b" in rules) + 2 * ("c" in rules)]])

    ranked = rank_rules(["a", "b", "c"], system, lambda totals: totals[0])
    figures = [(r.alone.value, r.rank_alone, r.loss.value, r.rank_by_loss) for r in ranked.values()]
    assert figures == [(5, 1, 0, 2), (5, 1, 0, 2), (2, 3, 2, 1)]


@pytest.mark.parametrize("seed", range(4))
def test_the_optimiser_returns_to_a_setting_when_another_has_moved(seed):
    def score(point):
        return 2 * point["y"] - abs(point["x"] - point["y"]) + (point["mode"] == "c")

    grids = {"x": range(5), "y": range(5), "mode": "abc"}
    found = optimise(score, {"x": 0, "y": 0, "mode": "a"}, grids, seed=seed)
    assert found == {"x": 4, "y": 4, "mode": "c"}


def test_bad_calls_are_explained(corpus, tmp_path):
    with pytest.raises(FileNotFoundError, match="gum.spacy does not exist"):
        run(tmp_path)
    with pytest.raises(ValueError, match="limit must be at least 1"):
        run(corpus, limit=0)
