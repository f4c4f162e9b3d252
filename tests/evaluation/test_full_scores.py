from spacy_quotes.evaluation.full_scores import FullTally
from spacy_quotes.results.storage import QuoteData, SpeakerData


def test_a_worked_example():
    cast = [
        SpeakerData("Ada Ash", description="head coach", organization="Leeds"),
        SpeakerData("Tom Holt"),
    ]
    gold = [
        QuoteData("direct", [(0, 10)], speaker=0),
        QuoteData("indirect", [(20, 30)], speaker=1),
        QuoteData("indirect", [(40, 50)], speaker=1, evidence="optional"),
    ]
    found = [
        QuoteData("direct", [(0, 10)], speaker=0, confidence=0.95),
        QuoteData("indirect", [(20, 30)], speaker=0, confidence=0.6),
        QuoteData("indirect", [(28, 38)], speaker=0, confidence=0.9),  # mostly outside any label
    ]
    tally = FullTally()
    tally.add((gold, cast), (found, [SpeakerData("Ada Ash", description="Leeds coach")]))
    assert tally.scores() == {
        "speaker": 1 / 2,
        "quoted_speaker": 1,
        "indirect_speaker": 0,
        "sure_coverage": 1 / 2,
        "role": 1,
        "false_quotes": 1 / 3,
        "precision": 1 / 3,
        "sure_precision": 1 / 2,
    }
