import pytest
import spacy
from spacy.training import Example

from spacy_quotes.evaluation.coref_scores import match_mentions, score_coref
from spacy_quotes.results.labels import Label
from spacy_quotes.results.storage import write_chains

TEXT = "Mrs. Vane met the mayor of Elm Bay. He thanked her. Mr. Vane and Mister Vane left."
BLANK = spacy.blank("en")


def at(words, label="person name"):
    return Label(TEXT.index(words), TEXT.index(words) + len(words), label)


WIFE, HUSBAND, MISTER = at("Mrs. Vane"), at("Mr. Vane"), at("Mister Vane")
HE, HER = at("He", "person pronoun"), at("her", "person pronoun")
MAYOR, TOWN = at("the mayor", "person description"), at("Elm Bay", "other name")
WHOLE_MAYOR = at("the mayor of Elm Bay", "person description")
GOLD = [[WIFE, HER], [WHOLE_MAYOR, HE], [TOWN], [HUSBAND, MISTER]]


def example(predicted, gold=GOLD):
    docs = BLANK(TEXT), BLANK(TEXT)
    write_chains(docs[0], predicted)
    write_chains(docs[1], gold)
    return Example(*docs)


def test_a_short_mention_matches_the_phrase_that_it_heads():
    matched = match_mentions(GOLD, [[MAYOR], [at("Bay")], [at("thanked")]])
    assert matched == {MAYOR.offsets: WHOLE_MAYOR.offsets, at("Bay").offsets: TOWN.offsets}


def test_a_gold_mention_is_matched_once():
    assert match_mentions(GOLD, [[at("mayor")], [MAYOR]]) == {MAYOR.offsets: WHOLE_MAYOR.offsets}
    assert list(match_mentions(GOLD, [[MAYOR, WHOLE_MAYOR]])) == [WHOLE_MAYOR.offsets]


def test_only_persons_count_unless_asked():
    examples = [example([[WIFE, HER], [MAYOR, HE], [HUSBAND, MISTER]])]
    assert score_coref(examples)["coref_conll"] == 1
    assert score_coref(examples, persons=False)["coref_ceaf_e_r"] == 3 / 4


@pytest.mark.parametrize(
    ("predicted", "share"),
    [
        ([[WIFE, HER]], 1),  # "He" has no name, so does not count
        ([[WIFE], [HER]], 0),
        ([[WIFE, HER, HUSBAND]], 0),
        ([[WIFE, HER, at("thanked")]], 0),
        ([[WIFE, HER, MAYOR]], 1),
    ],
)
def test_pronouns_need_a_chain_with_mostly_their_own_names(predicted, share):
    assert score_coref([example(predicted)])["coref_named_pronouns"] == share


def test_honorifics_clash_but_their_spellings_do_not():
    for chains, share in (
        ([[WIFE, HUSBAND, HER], [MISTER]], 3 / 4),
        ([[WIFE, HER], [HUSBAND, MISTER]], 0),
    ):
        assert score_coref([example(chains)])["coref_honorific_clashes"] == share


def test_chains_that_are_absent_or_partial_are_not_scored():
    partial = example([[WIFE, HER]])
    partial.reference.user_data["complete"] = []
    scores = score_coref([partial, example([[WIFE, HER]], gold=[])])
    assert scores.pop("coref_honorific_clashes") == 0
    assert set(scores.values()) == {None}


def test_a_resolver_is_scored_by_default():
    nlp = spacy.blank("en")
    for name in ("quote_tagger", "quote_detector", "mention_detector", "naive_coref"):
        nlp.add_pipe(name)
    assert nlp.evaluate([example([])])["coref_named_pronouns"] == 1
