"""Floors a little below the measured figures, on part of dev."""

from spacy_quotes.corpora import litbank, pdnc, polnear
from spacy_quotes.evaluation.accuracy import score


def below(scores, **floors):
    return {name: scores[name] for name, floor in floors.items() if scores[name] < floor}


def test_news(nlp, corpora):
    scores = score(nlp, polnear.read(corpora, "dev"))
    assert not below(scores, content_f1=0.94, quoted_source=0.91, quoted_speaker=0.88)
    assert not below(scores, indirect_speaker=0.80, sure_precision=0.95, sure_coverage=0.6)


def test_fiction(nlp, corpora):
    novels = [doc for doc in pdnc.read(corpora, "dev") if len(doc) < 80_000]
    assert not below(score(nlp, novels), fiction_found=0.995, fiction_speaker=0.75)
    assert not below(score(nlp, novels[:1], with_cast=True), fiction_named=0.9)


def test_coreference(nlp, corpora):
    scores = score(nlp, litbank.read(corpora, "dev"))
    assert not below(scores, coref_conll=0.7, coref_named_pronouns=0.74)
