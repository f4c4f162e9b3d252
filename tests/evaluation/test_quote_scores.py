import pytest

from spacy_quotes.corpora.gold import ATTRIBUTIONS, gold_doc
from spacy_quotes.evaluation.matching import same_name
from spacy_quotes.evaluation.quote_scores import Tally
from spacy_quotes.results.storage import QuoteData, SpeakerData, write_quotes


def scores(text, genre, gold, predicted):
    doc = gold_doc(text, id="a", genre=genre, complete=[ATTRIBUTIONS])
    write_quotes(doc, *gold)
    tally = Tally()
    tally.add(doc, predicted)
    return tally.quote_scores() | tally.speaker_scores()


@pytest.mark.parametrize(
    "gold, predicted, kind, same",
    [
        ("Helen Voss", "Dr. Helen M. Voss", "person", True),
        ("Helen Voss", "Voss", "person", False),
        ("Bureau of Inland Waters", "BIW", "organization", True),
        ("Harwick Mills", "Dunmore Mills", "organization", False),
    ],
)
def test_same_name(gold, predicted, kind, same):
    assert same_name(gold, predicted, kind) == same


def test_news_recall_is_over_speech_and_a_belief_costs_nothing():
    text = "Voss said it was very wet. Voss thinks so."
    speech = QuoteData("indirect", [(10, 25)], [(5, 9)], [(0, 4)], speaker=0)
    belief = QuoteData("indirect", [(39, 41)], [(32, 38)], [(27, 31)], speaker=0)
    half = QuoteData("indirect", [(10, 16)], [(5, 9)], [(0, 4)], speaker=0, confidence=0.95)
    speakers = [SpeakerData("Helen Voss")]
    found = scores(text, "news", ([speech, belief], speakers), ([half, belief], speakers))
    assert (found["content_precision"], found["content_recall"]) == (1, 0.5)
    assert found["indirect_speaker"] == found["indirect_source"] == found["sure_coverage"] == 1


@pytest.mark.parametrize(
    "chosen, expected",
    [
        ([0, 1, 0, 1], 1),
        ([1, 0, 1, 0], 1),
        ([0, 0, 0, 0], 0.5),
        ([0, 1, 2, 3], 0.5),
        ([None] * 4, 0),
    ],
)
def test_in_fiction_merging_and_splitting_both_cost(chosen, expected):
    def results(speakers):
        quotes = [
            QuoteData("direct", [(2 * n, 2 * n + 1)], speaker=s) for n, s in enumerate(speakers)
        ]
        return quotes, [SpeakerData(name) for name in "ABCD"]

    found = scores("a b c d", "fiction", results([0, 1, 0, 1]), results(chosen))
    assert found["fiction_speaker"] == expected


@pytest.mark.parametrize("hearer, expected", [(1, 0.5), (2, 0.5), (3, 0), (None, 0)])
def test_an_addressee_is_known_by_their_speech_or_else_their_name(hearer, expected):
    def results(names, turns):
        quotes = [
            QuoteData("direct", [(2 * n, 2 * n + 1)], speaker=speaker, addressee=addressee)
            for n, (speaker, addressee) in enumerate(turns)
        ]
        return quotes, [SpeakerData(name) for name in names]

    gold = results(["Ann", "Bo", "Cy"], [(0, 1), (0, 2), (1, None)])
    found = results(["Ann", "the boy", "Cy", "Di"], [(0, hearer), (0, hearer), (1, 0)])
    assert scores("a b c", "fiction", gold, found)["fiction_addressee"] == expected
