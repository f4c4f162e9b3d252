"""What holds for both `salience_coref` and `sieve_coref`, with their default settings."""

import pickle
from itertools import product

import pytest
import spacy

BLANK = spacy.blank("en")
pytestmark = pytest.mark.parametrize("coref", ["salience", "sieve"])


def pipeline(coref):
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes", config={"coref": coref, "method": "rule"})
    return nlp


@pytest.mark.parametrize(
    ("cast", "markup"),
    [
        ([{"name": "Tom Holt", "gender": "female"}], "[Tom Holt:1] came. [She:1] left."),
        ([{"name": "Tom Holt", "gender": "nonbinary"}], "[Tom Holt:1] came. [They:1] left."),
        ([{"name": "Tom Holt", "gender": "nonbinary"}], "[Tom Holt:1] came. [He:2] left."),
        ([{"name": "Holt", "aliases": ["the miller"]}], "[Holt:1] came. [The miller:1] left."),
        ([{"name": "Tom Holt", "narrator": True}], '[I:1] came. "Go, [Tom Holt:1 vocative]."'),
        ([{"name": "Tom Holt"}, {"name": "Holt"}], "[Tom Holt:1] came. [Holt:2] left."),
    ],
)
def test_the_cast_is_honoured(marked, coref, cast, markup):
    text = marked(markup, cast)
    assert text.resolved(BLANK.create_pipe(f"{coref}_coref")) == text.expected


def test_a_pronoun_gets_its_name_in_the_whole_pipeline(coref):
    nlp = pickle.loads(pickle.dumps(pipeline(coref)))
    doc = nlp('Helen Marsh met Peter Lowe at the station. "The train is late," she said.')
    assert [quote.speaker.name for quote in doc._.quotes] == ["Helen Marsh"]


@pytest.mark.parametrize("text", ["", " \n", "...", "Rain fell."])
def test_a_text_without_mentions_has_no_chains(coref, text):
    assert "coref_clusters_1" not in pipeline(coref)(text).spans


@pytest.mark.parametrize("divider", [". ", ", "], ids=["sentences", "one sentence"])
def test_work_grows_linearly(marked, count_calls, coref, divider):
    """Every clause brings a new name and a new description."""
    words = ["".join(letters) for letters in product("bdgkmp", "aeiou", "lnrstv")]
    clauses = [f"[Mr. {w.title()}ix:1] met [the {w}ix sailor:2] and [he:3] ran" for w in words]
    resolver = BLANK.create_pipe(f"{coref}_coref", config={"window": 9} if coref == "sieve" else {})
    short, long = (marked(divider.join(clauses[:size])).mentions for size in (60, 180))
    resolver.resolve(long)  # fills the caches
    assert count_calls(resolver.resolve, long) < 4.2 * count_calls(resolver.resolve, short)
