"""Files that the first release wrote. They must never be regenerated."""

import json
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin

from spacy_quotes.results.record import set_record, to_record

FOLDER = Path(__file__).parent / "1"
RECORDS = [json.loads(line) for line in (FOLDER / "quotes.jsonl").read_text("utf8").splitlines()]
DOCS = list(DocBin().from_disk(FOLDER / "quotes.spacy").get_docs(spacy.blank("en").vocab))


def results(record):
    """With the fields that later releases added, empty."""
    return {
        "quotes": [each | {"candidates": [], "addressee": None} for each in record["quotes"]],
        "speakers": [
            each | {"organization": None, "pronouns": None} for each in record["speakers"]
        ],
        "others": [],
    }


def test_docbin():
    assert [to_record(doc) for doc in DOCS] == [results(record) for record in RECORDS]
    assert DOCS[0]._.quotes[0].speaker.name == "Inès Calloway"


def said(doc):
    return [(quote.text, quote.speaker and quote.speaker.name) for quote in doc._.quotes]


def test_joined_docs_keep_their_speakers():
    new = Doc(DOCS[0].vocab, words=["Bo", "said", "no"])
    quote = {"spans": [[8, 10]], "speaker": {"id": 0}}
    set_record(new, {"quotes": [quote], "speakers": [{"id": 0, "name": "Bo"}]})
    for docs in (DOCS, DOCS[::-1], [DOCS[0], new, *DOCS]):
        joined = Doc.from_docs(docs, exclude=["user_data"])
        assert said(joined) == [each for doc in docs for each in said(doc)]


def test_retokenised_and_saved_again():
    docs = list(DocBin().from_disk(FOLDER / "quotes.spacy").get_docs(spacy.Vocab()))
    for doc in docs:
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[:5])
    again = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(spacy.Vocab())
    assert [to_record(doc) for doc in again] == [results(record) for record in RECORDS]


def test_json_lines():
    for record, stored in zip(RECORDS, DOCS, strict=True):
        doc = spacy.blank("en")(stored.text)
        set_record(doc, record)
        assert to_record(doc) == results(record)


def test_saved_pipelines():
    for name in ("wrapper.cfg", "stages.cfg"):
        nlp = spacy.util.load_model_from_config(spacy.util.load_config(FOLDER / name))
        assert nlp(DOCS[0].text)._.quotes[0].speaker.name == "Inès Calloway"
