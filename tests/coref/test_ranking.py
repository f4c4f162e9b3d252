import pytest

from spacy_quotes.results.storage import read_chains


def chain_of(doc, words):
    chains = ([doc.text[m.start : m.end] for m in chain] for chain in read_chains(doc))
    return next(chain for chain in chains if words in chain)


@pytest.mark.parametrize(
    "text, mention, name",
    [
        ("Helen Voss met Peter Lund. He was late, and she was cross.", "she", "Helen Voss"),
        ("Peter Lund, the harbour master, was late.", "the harbour master", "Peter Lund"),
        ("Mayor Helen Voss met Peter Lund. Later the mayor left.", "the mayor", "Helen Voss"),
        (
            "Dunmore City Council met. Then the council voted.",
            "the council",
            "Dunmore City Council",
        ),
        ('"You are late," Helen Voss said. "I waited."', "I", "Helen Voss"),
    ],
)
def test_links(nlp, text, mention, name):
    assert any(name in each for each in chain_of(nlp(text), mention))


def test_a_name_that_no_list_knows_gets_its_gender_from_the_text(nlp):
    doc = nlp("Tavorel Umbix lost her hat. Quorrin Azhet shook his head. Then she laughed.")
    assert chain_of(doc, "she") == ["Tavorel Umbix", "her", "she"]


def test_a_phrase_is_not_its_possessor(nlp):
    doc = nlp("Peter Lund was freed. His lawyer, Paul Winslet, spoke.")
    assert chain_of(doc, "His") == ["Peter Lund", "His"]


def test_every_mention_is_in_one_chain(nlp):
    doc = nlp('The old man and his dog met Ann. "We know you," they told her.')
    chained = sorted(mention.offsets for chain in read_chains(doc) for mention in chain)
    assert chained == sorted(
        (span.start_char, span.end_char) for span in doc.spans["quote_mentions"]
    )
