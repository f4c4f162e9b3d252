"""The third pass of ranking_coref, with stand-ins for its networks."""

import numpy as np
import pytest

from spacy_quotes.coref.ranking.chances import chosen, likeliest
from spacy_quotes.coref.ranking.features import Features
from spacy_quotes.coref.ranking.grid import Grid
from spacy_quotes.coref.ranking.linking import Links
from spacy_quotes.coref.ranking.problem import Problem
from spacy_quotes.coref.ranking.tracking import track

STORY = '[Ann Holt:1] met [Eva Lund:2 object].\n"[I:1] know," [she:1 source] said.'
ANN, EVA = 0, 1  # chains, and also mentions
I, SHE = 2, 3  # noqa: E741


def grid_of(mentions):
    """Every mention is linked to the nearest one that it may have as an antecedent."""

    def nearest(inputs):
        first = inputs["present"] & (inputs["present"].cumsum(axis=1) == 1)
        return np.column_stack([~first.any(axis=1), first]).astype(np.float32)

    links = Links(Features(Problem(mentions)), nearest)
    return Grid(links, links.chances)


def tracked(grid, someone_else, ann, eva):
    people = grid.people(slice(0, len(grid.rows))).tolist()
    row = [someone_else, *({ANN: ann, EVA: eva}.get(chain, 0.0) for chain in people)]
    return track(grid, lambda inputs: np.tile(row, (1, inputs["cells"].shape[1], 1)))


def test_i_moves_with_its_source_and_names_stay(marked):
    grid = grid_of(marked(STORY).mentions)
    assert list(map(chosen, grid.chances)) == [ANN, EVA, EVA, EVA]
    assert list(map(chosen, tracked(grid, 0.0, 0.9, 0.1))) == [ANN, EVA, ANN, ANN]


def test_a_name_is_preferred_but_its_chance_stays_honest(marked):
    chances = tracked(grid_of(marked(STORY).mentions), 0.6, 0.4, 0.0)[SHE]
    assert chosen(chances) == ANN
    assert chances[ANN] == pytest.approx(0.4)


def test_a_mention_that_fits_no_one_leaves_its_chain(marked):
    chances = tracked(grid_of(marked(STORY).mentions), 0.95, 0.0, 0.05)
    assert chosen(chances[SHE]) == chosen(chances[I]) not in (ANN, EVA)


@pytest.mark.parametrize("sentences", [1, 48, 49, 200])
def test_each_mention_is_decided_once_in_a_bounded_run(marked, sentences):
    grid = grid_of(marked("[Ann Holt:1] said [she:1] would. " * sentences).mentions)
    runs = list(grid.runs())
    assert [row for _, decided in runs for row in decided] == list(range(2 * sentences))
    assert max(run.stop - run.start for run, _ in runs) <= 112


def test_a_choice_is_kept_however_many_chains_are_likelier():
    chances = likeliest({1: 0.3, 2: 0.2, 3: 0.2, 4: 0.2, 5: 0.1}, choice=5)
    assert list(chances) == [5, 1, 2, 3]
    assert sum(chances.values()) == pytest.approx(1)
