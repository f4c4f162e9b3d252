"""One small text for each kind of input that breaks other tools. They are model-labelled."""

from pathlib import Path

import pytest
import spacy
import srsly

from spacy_quotes.evaluation.matching import name_words

CASES = {case["id"]: case for case in srsly.read_jsonl(Path(__file__).parent / "cases.jsonl")}
KNOWN_ERRORS = ("no-speaker-1",)
WRONG = pytest.mark.xfail(reason="the networks err", strict=True)


def quote_over(doc, piece):
    middle = doc.text.index(piece) + len(piece) // 2
    return next((q for q in doc._.quotes if any(a <= middle < b for a, b in q.offsets)), None)


@pytest.fixture(scope="module")
def nlp():
    """The cases ask for the best guess, however doubtful."""
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes", config={"threshold": 0.0})
    return nlp


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[WRONG] * (name in KNOWN_ERRORS)) for name in CASES]
)
def test_case(nlp, name):
    case = CASES[name]
    doc = nlp(case["text"])
    assert [piece for piece in case.get("not_quotes", []) if quote_over(doc, piece)] == []
    for expected in case["quotes"]:
        quote = quote_over(doc, expected["contains"])
        assert expected["contains"] in quote.text and quote.type == expected["type"]
        if expected["speaker"] is None:
            assert not (quote.speaker and quote.speaker.named)
        else:
            words = set(name_words(quote.speaker.name))
            assert words >= set(name_words(expected["speaker"]))
            assert words.isdisjoint(name_words(expected.get("not_speaker", "")))
