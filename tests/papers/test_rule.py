"""The rule-based system, on quotes and mentions that are given, so that no tagging is tested."""

import re

import pytest
import srsly

from spacy_quotes.attribution.method import Answer
from spacy_quotes.candidates.entities import Entity
from spacy_quotes.candidates.finder import Candidates
from spacy_quotes.mentions.detector import given_mentions
from spacy_quotes.papers.methods.rule import RuleMethod
from spacy_quotes.results.labels import Label
from spacy_quotes.results.storage import QuoteData
from spacy_quotes.tagging.tagger import read
from spacy_quotes.weights import model_path


def candidates_of(text):
    quotes = [QuoteData("direct", [match.span(1)]) for match in re.finditer('"(.*?)"', text)]
    names = [Label(*match.span(), "person name") for match in re.finditer("Anna|Tom", text)]
    mentions = given_mentions(read(text), quotes, [], names)
    return Candidates(mentions, [Entity([mention]) for mention in mentions.all], 15)


@pytest.mark.parametrize(
    ("text", "speaker", "evidence"),
    [
        ('"It is late," said Anna to Tom.', "Anna", "speech verb"),
        ('Anna said, with a long look at Tom, "It is late."', "Anna", "speech verb"),
        ('Anna opened the door for Tom. "It is late."', "Tom", "nearest mention"),
        ('Anna said nothing at all. Tom sat down. "It is late."', "Tom", "nearest mention"),
        ('Anna sat down by the fire.\n\n"It is late."\n\nTom left.', "Anna", "nearest mention"),
        ('Anna sat down. "It is late, as Tom said."', "Anna", "nearest mention"),
        ('"It is late."\n\nTom left.', None, "no candidate"),
    ],
)
def test_rules(text, speaker, evidence):
    [choice] = RuleMethod().choose(candidates_of(text))
    assert (choice.entity and choice.entity.mentions[0].text) == speaker
    assert choice.evidence == evidence
    assert choice.confidence == srsly.read_json(model_path("rule.json")).get(evidence, 0)


def test_fitting_measures_each_rule():
    tagged, untagged = candidates_of('"Go," said Anna.'), candidates_of('Tom sat down. "Go."')
    right = [(tagged, [Answer(tagged.entities[0], tagged.entities[0])])] * 8
    # The mention is the right one, but its chain is not the speaker's.
    wrong = [(untagged, [Answer(untagged.entities[0], None)])] * 3
    method = RuleMethod()
    method.fit([*right, *wrong, (untagged, [None])])
    assert method.fitted == {"speech verb": 0.9, "nearest mention": 0.2}
    assert method.choose(tagged)[0].confidence == 0.9
