import spacy

from spacy_quotes.results.storage import chain_keys


def test_names_match_by_string_and_pronouns_by_gender():
    nlp = spacy.blank("en")
    for name in ("quote_tagger", "quote_detector", "mention_detector", "naive_coref"):
        nlp.add_pipe(name)
    doc = nlp("Helen Voss met Peter Lund. The lawyer was late. She waved, and he bowed. Voss left.")
    assert [[span.text for span in doc.spans[key]] for key in chain_keys(doc)] == [
        ["Helen Voss", "She", "Voss"],
        ["Peter Lund", "he"],
    ]
