import pytest
import spacy

from spacy_quotes.papers.resolvers.sieve.resolver import SIEVES

BLANK = spacy.blank("en")
NEEDS = {
    "narrator": "[I:1] came, and [I:1] sat down.",
    "exact_match": "[The mayor:1] of Elm came. [The mayor:1] of Elm left.",
    "names": "[Ann Reyes:1] met [Tom Holt:2 object]. [Reyes:1] left.",
    "reflexive": "[Mr. Vane:1] met [a sailor:2] who hurt [himself:2 object].",
    "speaker": '"[I:1] saw [you:2], [Tom Holt:2 vocative]," said [Ann Reyes:1 source].',
    "apposition": "[Ann Reyes:1], [a baker:1 appositive], left.",
    "pronoun": "[Mrs. Vane:1] met [Mr. Holt:2 object]. [He:2] bowed. [She:1] left.",
    "possessed": "[My:1 possessor] [son:2 owned] came. [My:1 possessor] [son:2 owned] left.",
    "turns": '"Did [you:2] go?" said [Ann Reyes:1 source].\n\n"[I:2] waited for [you:1]."',
    "head_match": "[An old sailor:1] met [a baker:2]. [The sailor:1] left.",
    "title": "[Dr. Reyes:1] met [Mr. Holt:2]. [The doctor:1] left.",
    "hypernym": "[A surgeon:1] met [a baker:2]. [The doctor:1] left.",
    "singular_they": '[Ixa Marrowe:1] came.\n\n"No," [they:1 source] said.',
}


def sieve(**settings):
    return BLANK.create_pipe("sieve_coref", config=settings)


def test_every_sieve_runs_by_default_in_the_order_of_the_table():
    assert sieve().sieves == tuple(SIEVES) == tuple(NEEDS)


@pytest.mark.parametrize("name", NEEDS)
def test_each_sieve_makes_a_link_that_no_other_does(marked, name):
    text = marked(NEEDS[name])
    assert text.resolved(sieve()) == text.expected
    assert text.resolved(sieve(sieves=[each for each in SIEVES if each != name])) != text.expected


@pytest.mark.parametrize(
    "markup",
    [
        "[Mr. Vane:1] met [Mrs. Vane:2] and [Miss Vane:3]. [Mrs. Vane:2] left.",
        "[Ann Reyes:1] came. [Tom Holt:2] came. [Holt:2] sat. [She:1] left.",  # the chain's gender
        "[A baker:1] said [she:1] was late. [He:2] left.",
        "[Mrs. Vane:1] thanked [her:2 object].",
        '"[She:2] is late," said [Mrs. Vane:1 source].\n\n"[She:2] is," said [Mrs. Vane:1 source].',
        '[Mr. Vane:1] rose.\n\n"Ask [Mr. Holt:2]," [he:1 source] said.',
        '[Mr. Vane:1] rose.\n\n"[I:1] agree," [he:1 source] said.',
        "[Veltra:1 organization] grew. [The company:1 organization] said [it:1 other] would hire.",
        "[Veltra:1 organization] said [they:1] would hire.",
        "[A sailor:1] came. [The young sailor:2] left.",
        "[A sailor:1] met [a sailor:2].",
    ],
)
def test_resolves(marked, markup):
    text = marked(markup)
    assert text.resolved(sieve()) == text.expected


def test_the_window_bounds_descriptions_but_not_names(marked):
    text = marked("[Ann Reyes:1] met [a sailor:2]. Rain fell. [Reyes:1] paid [the sailor:2].")
    assert text.resolved(sieve(window=2)) == text.expected
    assert sorted(map(len, text.resolved(sieve(window=1)))) == [1, 1, 2]


def test_the_pronoun_window_counts_sentences_with_mentions(marked):
    text = marked("[Mrs. Vane:1] came. Rain fell. [Mr. Holt:2] came. [She:1] left.")
    assert text.resolved(sieve(pronoun_window=2)) == text.expected
    assert len(text.resolved(sieve(pronoun_window=1))) == 3


def test_the_cast_holds_without_any_sieve(marked):
    cast = [{"name": "Ann Reyes", "aliases": ["Kestrel"]}, {"name": "Tom Holt"}]
    text = marked("[Ann Reyes:1] met [Tom Holt:2]. [Kestrel:1] left.", cast)
    assert text.resolved(sieve(sieves=[])) == text.expected


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"sieves": ["nouns"]}, "sieves must be one of narrator"),
        ({"window": -1}, "window must be at least 0"),
        ({"pronoun_window": -1}, "pronoun_window must be at least 0"),
    ],
)
def test_bad_settings_fail_at_construction(settings, cause):
    with pytest.raises(ValueError, match=cause):
        sieve(**settings)
