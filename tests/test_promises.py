"""What a program may do around the component."""

import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_quotes.results.record import set_record, to_record

FIRST = 'Ines Calloway closed the old harbour bridge. "It is not safe," said Tomasz Wrobel.'
SECOND = '"We will lose trade," said Priya Raman. "Buses will run," said Oren Valdis.'


def said(doc):
    return [(quote.text, quote.speaker.name) for quote in doc._.quotes]


def test_merge_entities_after_the_component():
    nlp = spacy.blank("en")
    names = [{"label": "PERSON", "pattern": each} for each in ("Tomasz Wrobel", "Ines Calloway")]
    nlp.add_pipe("entity_ruler").add_patterns(names)
    nlp.add_pipe("quotes")
    nlp.add_pipe("merge_entities")
    stored = DocBin(docs=[nlp(FIRST)]).to_bytes()
    for doc in (
        nlp(FIRST),
        nlp(FIRST).copy(),
        Doc(nlp.vocab).from_bytes(nlp(FIRST).to_bytes()),
        Doc(nlp.vocab).from_json(nlp(FIRST).to_json()),
        *DocBin().from_bytes(stored).get_docs(spacy.Vocab()),
    ):
        assert said(doc) == [("It is not safe,", "Tomasz Wrobel")]
        assert [token.text for token in doc._.quotes[0].source] == ["Tomasz Wrobel"]


@pytest.mark.parametrize("loaded", [False, True])
def test_tokens_merged_across_a_quotes_edge(nlp, loaded):
    doc = pickle.loads(pickle.dumps(nlp(FIRST))) if loaded else nlp(FIRST)
    before = to_record(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:10])
        retokenizer.merge(doc[-4:])
    assert to_record(doc) == before


def reloaded(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.Vocab()))


@pytest.mark.parametrize("load", [reloaded, Doc.copy, lambda doc: Doc.from_docs([doc])])
def test_a_loaded_doc_is_retokenised_and_saved_again(nlp, load):
    original = nlp(FIRST)
    doc = load(original)
    doc.ents = [Span(doc, 0, 2, "PERSON"), Span(doc, len(doc) - 3, len(doc) - 1, "PERSON")]
    doc = reloaded(spacy.pipeline.merge_entities(doc))
    assert to_record(doc) == to_record(original)
    assert [token.text for token in doc._.quotes[0].source] == ["Tomasz Wrobel"]


def test_another_librarys_groups_are_left_alone():
    doc = spacy.blank("en")(FIRST)
    doc.spans["quotes"] = [Span(doc, 0, 1, span_id="theirs")]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert doc.spans["quotes"][0].id_ == "theirs"


def test_joined_docs_after_speakers_without_quotes(nlp):
    silent, second = nlp.pipe([FIRST, SECOND])
    set_record(silent, to_record(silent) | {"quotes": []})
    assert said(Doc.from_docs([silent, second], exclude=["user_data"])) == said(second)


def test_joined_docs_keep_their_speakers(nlp):
    docs = list(nlp.pipe([FIRST, "Nobody spoke.", SECOND, FIRST]))
    joined = Doc.from_docs(docs, exclude=["user_data"])
    assert said(joined) == [each for doc in docs for each in said(doc)]
    assert len(said(joined)) == 4


@pytest.mark.parametrize("line", ["=" * 16_000, "a" + "!?" * 8_000, "_" * 16_000 + "a"], ids=len)
def test_a_long_row_of_punctuation_is_one_token(nlp, line):
    assert [token.text for token in nlp.make_doc(f"Go. {line}")] == ["Go", ".", line]


def test_adding_the_component_imports_no_scipy():
    program = (
        "import spacy, sys; spacy.blank('en').add_pipe('quotes'); print('scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
