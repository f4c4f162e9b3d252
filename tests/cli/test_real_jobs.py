"""Thresholds, casts and corrections with the real models."""

from pathlib import Path

import pytest
import spacy

from spacy_quotes.results.corrections import UnmatchedCorrection

SAMPLES = Path(__file__).parent.parent.parent / "assets" / "samples"
TALK = """Ann Reed and Ida Moe sat on the quay until the lamps were lit.

"It is getting cold."

"Then go home."

"Not without you."

"I am waiting for the boat."

"It will not come tonight."

"It came last night."
"""


def speakers(nlp, text, **settings):
    doc = nlp.make_doc(text)
    for name, value in settings.items():
        doc._.set(name, value)
    return [quote.speaker and quote.speaker.name for quote in nlp(doc)._.quotes]


@pytest.fixture(scope="module")
def guessing():
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes", config={"threshold": 0.0})
    return nlp


def names(records):
    return [q["speaker"] and q["speaker"]["name"] for each in records for q in each["quotes"]]


def test_convert_gives_what_extract_would_at_any_threshold(run, store):
    Path("talk.txt").write_text(TALK)
    low, high = (run("extract", SAMPLES, "talk.txt", "--threshold", x).records for x in (0, 0.95))
    assert names(low).count(None) < names(high).count(None)
    store("low.jsonl", *low)
    store("high.jsonl", *high)
    assert names(run("convert", "low.jsonl", "--threshold", 0.95).records) == names(high)
    assert names(run("convert", "high.jsonl", "--threshold", 0).records) == names(low)


def test_a_threshold_needs_a_component_that_has_one(extract, articles):
    assert "lacks" in extract(articles(1), "--threshold", 0.5, status=2).stderr


@pytest.mark.parametrize("pair", [("Ann Reed", "Ida Moe"), ("Ida Moe", "Ann Reed")])
def test_a_corrected_line_steers_the_conversation(guessing, pair):
    corrections = [{"text": "Not without you.", "speaker": pair[0]}]
    assert speakers(guessing, TALK, corrections=corrections)[1:4] == [pair[1], pair[0], pair[1]]


def test_a_correction_that_fits_nothing_warns(guessing):
    with pytest.warns(UnmatchedCorrection, match="no quote has these words"):
        speakers(guessing, TALK, corrections=[{"text": "Never said", "not_quote": True}])


def test_a_banned_speaker_says_nothing(guessing):
    assert "Ida Moe" in speakers(guessing, TALK)
    assert "Ida Moe" not in speakers(
        guessing, TALK, characters=[{"name": "Ida Moe", "banned": True}]
    )


def test_a_closed_cast_gives_no_member_a_strangers_words(nlp):
    text = 'Ida Moe opened the meeting. "We sail at six," she said. "We do not," said Nils Aker.'
    cast = [{"name": "Ida Moe"}, {"name": "*", "banned": True}]
    assert speakers(nlp, text, characters=cast) == ["Ida Moe", None]


@pytest.mark.parametrize("name", ["Nils Aker", "Eva Aker"])
def test_a_shared_alias_is_decided_by_its_document(nlp, name):
    cast = [{"name": each, "aliases": ["Aker"]} for each in ("Nils Aker", "Eva Aker")]
    text = f'{name} runs the ferry.\n\n"We sail at six," Aker said.'
    assert speakers(nlp, text, characters=cast) == [name]


def test_the_table_of_people_changes_no_one_when_it_is_given_back(run):
    feed = SAMPLES.parent / "feed.xml"
    run("extract", feed, SAMPLES, "-o", "first.jsonl")
    run("people", "first.jsonl", "-o", "people.csv")
    run("extract", feed, SAMPLES, "--characters", "people.csv", "-o", "second.jsonl")
    first, second = (
        run("people", name, "--format", "jsonl").records for name in ("first.jsonl", "second.jsonl")
    )
    assert {each["name"]: each["kind"] for each in second} == {
        each["name"]: each["kind"] for each in first
    }
