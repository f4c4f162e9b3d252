import random

import pytest
from scorch import scores as scorch

from spacy_quotes.evaluation.coref_metrics import (
    METRICS,
    Score,
    conll,
    core_mr,
    exclusive_core_mr,
    lea,
    muc,
)

GOLD, PREDICTED = ["abc", "defg"], ["ab", "cd", "fghi"]
each_metric = pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)


def random_chains(rng, mentions):
    chains, count = {}, rng.randint(2, 12)
    for mention in mentions:
        chains.setdefault(rng.randrange(count), set()).add(mention)
    return list(chains.values())


@pytest.mark.parametrize(
    ("name", "recall", "precision"),
    [
        ("muc", 2 / 5, 2 / 5),
        ("b_cubed", (5 / 3 + 5 / 4) / 7, (2 + 1 + 1) / 8),
        ("ceaf_e", (4 / 5 + 1 / 2) / 2, (4 / 5 + 1 / 2) / 3),
        ("lea", (3 * 1 / 3 + 4 * 1 / 6) / 7, (2 + 0 + 4 * 1 / 6) / 8),
        ("core_mr", 2 / 5, 2 / 5),
        ("exclusive_core_mr", 4 / 7, 1 - 2 / 8),
    ],
)
def test_worked_example(name, recall, precision):
    score = METRICS[name](GOLD, PREDICTED)
    assert (score.recall, score.precision) == pytest.approx((recall, precision))


@pytest.mark.parametrize("seed", range(30))
def test_standard_metrics_agree_with_scorch(seed):
    rng = random.Random(seed)
    gold, predicted = (random_chains(rng, rng.sample(range(40), 34)) for _ in range(2))
    for name in ("muc", "b_cubed", "ceaf_e"):
        score = METRICS[name](gold, predicted)
        expected = getattr(scorch, name)(gold, predicted)
        assert (score.recall, score.precision, score.f1) == pytest.approx(expected)
    assert conll(gold, predicted) == pytest.approx(scorch.conll2012(gold, predicted))


def test_last_line_of_the_papers_table_2():
    """638 mentions in 372 chains, the largest with 63, against a single chain."""
    sizes = [63] + [2] * 204 + [1] * 167
    gold = [[(chain, n) for n in range(size)] for chain, size in enumerate(sizes)]
    predicted = [[mention for chain in gold for mention in chain]]
    assert (len(gold), len(predicted[0])) == (372, 638)
    core = core_mr(gold, predicted)
    scores = muc(gold, predicted).f1, core.recall, core.precision, core.f1
    published = 65.48 - 6.56, 53.38 + 46.62, 49.96 - 40.23, 51.61 - 33.88
    assert [100 * each for each in scores] == pytest.approx(published, abs=0.02)
    assert 100 * exclusive_core_mr(gold, predicted).f1 == pytest.approx(70.49 - 60.62, abs=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_core_mr_is_never_above_muc(seed):
    rng = random.Random(seed)
    gold, predicted = (random_chains(rng, range(30)) for _ in range(2))
    assert core_mr(gold, predicted).f1 <= muc(gold, predicted).f1


def test_lea_credits_a_lone_mention_only_if_it_is_left_alone():
    assert lea(["a", "b"], ["a", "bc"]).recall == 0.5


@each_metric
def test_equal_chains_are_perfect(metric):
    assert metric(["abc", "d", "ef"], ["fe", "cab", "d"]).f1 == 1


@each_metric
def test_order_and_names_of_mentions_do_not_matter(metric):
    gold, predicted = ([c[::-1].upper() for c in chains[::-1]] for chains in (GOLD, PREDICTED))
    assert metric(gold, predicted).f1 == pytest.approx(metric(GOLD, PREDICTED).f1)


@each_metric
def test_nothing_in_common_scores_zero(metric):
    pairs = [([], []), (GOLD, []), ([], GOLD), (["ab"], ["cd"])]
    assert [metric(*pair).f1 for pair in pairs] == [0, 0, 0, 0]


@each_metric
def test_documents_add_up(metric):
    total = sum([metric(GOLD, PREDICTED), metric(["xy", "z"], ["xyz"])], Score())
    assert total.f1 == pytest.approx(metric([*GOLD, "xy", "z"], [*PREDICTED, "xyz"]).f1)


@each_metric
def test_chains_must_be_a_partition(metric):
    with pytest.raises(ValueError, match="'b' is listed twice"):
        metric(["ab", "bc"], ["ab"])
    with pytest.raises(ValueError, match="one is empty"):
        metric(["ab"], ["ab", ""])
