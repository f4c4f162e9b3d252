"""A small French run: both of Balzac's texts, with the solver tuned on one other."""

from pathlib import Path

import pytest

from spacy_quotes.corpora.fr_litbank import convert_french
from spacy_quotes.evaluation.study.coref_rules import french, paper
from spacy_quotes.training.french_network import build_french_network

WORDNET = Path("/usr/share/wordnet")  # where Debian's wordnet-base puts it


@pytest.fixture(scope="module")
def folder(corpora, tmp_path_factory):
    pytest.importorskip("fr_core_news_md")
    if not WORDNET.is_dir():
        pytest.skip("needs WordNet")
    folder = tmp_path_factory.mktemp("french")
    convert_french(corpora, folder, limit=1)
    build_french_network(corpora, WORDNET, folder / "wolf.txt.gz")
    return folder


@pytest.fixture(scope="module")
def tables(folder):
    return {table.id: table for table in french.run(folder, folder / "wolf.txt.gz")}


def test_repeated_mentions_and_ids_are_read_right(tables):
    short, _, long, _ = tables["french_coref_texts"].rows
    assert (short[3:5], long[3:5]) == ([2323, 582], [3377, 573])


@pytest.mark.parametrize("text", [paper.SHORT, paper.LONG])
def test_the_three_rules_beat_the_baselines(tables, text):
    table = tables["french_heuristics"]
    column = table.columns.index("Core-MR F")
    scores = {row[1]: row[column].value for row in table.rows if row[0] == text}
    baseline = max(scores["One chain"], scores["Tuned, without rules"])
    assert min(scores["Shipped defaults"], scores["Tuned, with recall of names"]) > baseline


def test_a_second_run_gives_the_same_tables(folder, tables):
    assert french.run(folder, folder / "wolf.txt.gz") == list(tables.values())
