"""Floors a little below the measured figures, on part of dev."""

import pytest
import spacy

from spacy_quotes.corpora import fresh, litbank, pdnc, polnear
from spacy_quotes.evaluation.accuracy import score


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("quotes", config={"threshold": 0.0})
    return pipeline


def below(scores, **floors):
    return {name: scores[name] for name, floor in floors.items() if scores[name] < floor}


def test_news(nlp, corpora):
    scores = score(nlp, polnear.read(corpora, "dev"))
    assert not below(scores, content_f1=0.93, quoted_source=0.90, quoted_speaker=0.915)
    assert not below(scores, indirect_speaker=0.75, sure_precision=0.95, sure_coverage=0.6)


def test_news_that_is_labelled_in_full(nlp, corpora):
    scores = score(nlp, fresh.read_news(corpora))
    assert not below(scores, full_speaker=0.85, full_sure_precision=0.92, full_role=0.7)
    assert scores["full_false_quotes"] < 0.05


def test_fiction(nlp, corpora):
    novels = [doc for doc in pdnc.read(corpora, "dev") if len(doc) < 80_000]
    assert not below(score(nlp, novels), fiction_found=0.985, fiction_speaker=0.75)
    assert not below(score(nlp, novels[:1], with_cast=True), fiction_named=0.9)


def test_coreference(nlp, corpora):
    scores = score(nlp, litbank.read(corpora, "dev"))
    assert not below(scores, coref_conll=0.7, coref_named_pronouns=0.70)
