from copy import deepcopy

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_quotes.results.corrections import UnmatchedCorrection, correct, parse_corrections
from spacy_quotes.results.record import set_record, to_record
from spacy_quotes.results.revision import revise

SPLIT = "“{Ann Reed|Jaws dropped,}” [she] said. “{+|They knew it’s mine.}”"
REPEATS = (
    "Ann came in. “{Ann|Yes.}” The door shut behind her.\n\nIt was late. “{Ann|Yes.}” Tom left."
)
EXCHANGE = (
    "“{Ann 0.99|Who is there?}” asked [Ann].\n\n“{Tom 0.99|Only me,}” said [Tom].\n\n"
    "“{Ann 0.6, Tom 0.4|One.}”\n\n“{Tom 0.6, Ann 0.4|Two.}”\n\n“{Ann 0.6, Tom 0.4|Three.}”\n\n"
    "“{Tom 0.99, Ann 0.01|Four.}”"
)


def fix(record, *corrections):
    """The reasons for those that do not match. A second time must change nothing."""
    unmatched = correct(record, parse_corrections(corrections))
    again = deepcopy(record)
    assert correct(again, parse_corrections(corrections)) == unmatched
    assert again == record
    return list(unmatched.values())


def names(record):
    return [quote["speaker"] and quote["speaker"]["name"] for quote in record["quotes"]]


@pytest.mark.parametrize(
    "text",
    [
        "Jaws dropped, They knew it’s mine.",
        "Jaws dropped,",
        '"they knew  it\'s\nmine"',
        "Jaws dropped, […] They knew it’s mine.",
        "dropped, They knew it’s mine",
    ],
)
@pytest.mark.parametrize("with_text", [True, False])
def test_it_goes_by_the_words(result, text, with_text):
    record = result(SPLIT)
    if not with_text:
        del record["text"]
    assert fix(record, {"text": text, "speaker": "Nils Aker"}) == []
    (quote,) = record["quotes"]
    assert (names(record), quote["confidence"], quote["evidence"]) == (
        ["Nils Aker"],
        1,
        "correction",
    )
    assert [each["name"] for each in record["speakers"] + record["others"]] == ["Nils Aker"]


@pytest.mark.parametrize("text", ["Jaws", "They knew", "They knew it’s yours.", "she said"])
def test_other_words_are_reported(result, text):
    record = result(SPLIT)
    assert fix(record, {"text": text, "speaker": "Tom"}) == ["no quote has these words"]
    assert record == result(SPLIT)


def test_it_survives_a_model_that_draws_other_bounds(result):
    record = result(
        "“{Ann|Jaws dropped,}” she said. “{Tom|They knew.}” "
        "He said that {~Tom|it would take months}."
    )
    whole = {"text": "Jaws dropped, They knew.", "speaker": "Nils"}
    assert fix(record, whole, {"text": "that it would take months", "speaker": "Ann"}) == []
    assert names(record) == ["Nils", "Nils", "Ann"]


def test_repeats_need_neighbouring_words(result):
    record = result(REPEATS)
    (reason,) = fix(record, {"text": "Yes.", "speaker": "Tom"})
    assert reason.startswith("2 quotes have these words")
    assert names(record) == ["Ann", "Ann"]


@pytest.mark.parametrize(
    "sides",
    [
        {"before": "It was late."},
        {"after": "Tom left."},
        {"before": "words that were edited away", "after": "” Tom left."},
        {"before": "s. The door shut behind her.\n\nIt was late. “"},
    ],
)
def test_neighbouring_words_tell_repeats_apart(result, sides):
    record = result(REPEATS)
    assert fix(record, {"text": "Yes.", "speaker": "Tom", **sides}) == []
    assert names(record) == ["Ann", "Tom"]


def test_a_line_that_was_cut_does_not_pass_its_correction_to_a_repeat(result):
    record = result("Ann came in. “{Ann|Yes.}” The door shut behind her.")
    assert fix(record, {"text": "Yes.", "speaker": "Tom", "before": "It was late."})
    assert names(record) == ["Ann"]


def test_punctuation_tells_repeats_apart(result):
    record = result("“{Ann|Yes?}” A long silence followed. “{Ann|Yes.}” And then: “{Ann|?}”")
    assert fix(record, {"text": "Yes?", "speaker": "Tom"}, {"text": "?", "speaker": "Ida"}) == []
    assert names(record)[::2] == ["Tom", "Ida"]


def test_a_rejected_quote_goes_and_can_come_back(result):
    record = result("The sign read “{Ann|No entry}”. “{Tom|Pity.}”")
    assert fix(record, {"text": "No entry", "not_quote": True}) == []
    assert (names(record), [each["name"] for each in record["speakers"]]) == (["Tom"], ["Tom"])
    assert fix(record, {"text": "No entry", "speaker": "Ida"}) == []
    assert names(record) == ["Ida", "Tom"]
    assert "rejected" not in record


def test_the_later_of_two_holds(result):
    record = result(SPLIT)
    whole = {"text": "Jaws dropped, They knew it's mine", "speaker": "Tom"}
    fix(record, {"text": "Jaws dropped", "speaker": "Ida"}, whole)
    assert names(record) == ["Tom"]
    fix(record, whole, {"text": "They knew it's mine", "speaker": "Ida"})
    assert names(record) == ["Tom", "Ida"]


@pytest.mark.parametrize(
    ("chosen", "given", "meant"),
    [
        ("Donald Trump Jr.", "Donald Trump", "Donald Trump"),
        ("Mrs. John Reed", "John Reed", "John Reed"),
        ("Silas Tarrant", "Mr. Tarrant", "Silas Tarrant"),
    ],
)
def test_a_name_like_that_of_the_chosen_speaker(result, chosen, given, meant):
    record = result(f"“{{{chosen}|No.}}”", Silas={"aliases": ["Mr. Tarrant"]})
    fix(record, {"text": "No.", "speaker": given})
    assert names(record) == [meant]


def test_a_rejected_phrase_does_not_take_a_longer_quote_with_it(result):
    record = result("“{Ann|He told me that this was the best of all possible worlds, and I left.}”")
    assert fix(record, {"text": "the best of all possible worlds", "not_quote": True})
    assert names(record) == ["Ann"]


def test_pieces_may_go_to_two_people(result):
    record = result(SPLIT)
    first, second = "Jaws dropped,", "They knew it’s mine."
    fix(record, {"text": first, "speaker": "Ann Reed"}, {"text": second, "speaker": "Tom"})
    assert [(q["text"], q["speaker"]["name"]) for q in record["quotes"]] == [
        (first, "Ann Reed"),
        (second, "Tom"),
    ]


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("ines calloway", "Inès Calloway"),
        ("Calloway", "Inès Calloway"),
        ("Nessie", "Inès Calloway"),
        ("Miss Holt", "Miss Holt"),
    ],
)
def test_whom_a_name_means(result, given, meant):
    """Miss Holt was taken for Tom, and the correction says that she is someone else."""
    marked = "{~Inès Calloway|a b c} and {~Tom Holt|d e f}"
    record = result(
        marked, Inès={"aliases": ["Nessie"]}, Tom={"aliases": ["Miss Holt", "Mr. Holt"]}
    )
    fix(record, {"text": "d e f", "speaker": given})
    assert names(record)[1] == meant


def test_the_tag_and_the_first_person_go_along(result):
    record = result("“{Ann|I know,}” [she] said.", Ann={"mentions": [[1, 2]]})
    fix(record, {"text": "I know,", "speaker": "Ida"})
    assert [record["text"][a:b] for a, b in record["speakers"][0]["mentions"]] == ["I", "she"]


def test_a_tag_that_names_someone_else_is_let_go(result):
    record = result("“{Ann Reed|I know.}” [Ms. Reed] left.")
    fix(record, {"text": "I know.", "speaker": "Ida"})
    assert (record["quotes"][0]["source"], record["speakers"][0]["mentions"]) == (None, [])


def test_lines_that_share_a_doubt_turn_together(result):
    record = result(EXCHANGE)
    fix(record, {"text": "Two.", "speaker": "Ann"})
    assert names(record) == ["Ann", "Tom", "Tom", "Ann", "Tom", "Tom"]
    assert 0.5 < record["quotes"][2]["confidence"] < 1


def test_a_third_speaker_or_a_confirmed_line_turns_nothing(result):
    for name in ("Ida", "Tom"):
        record = result(EXCHANGE)
        fix(record, {"text": "Two.", "speaker": name})
        assert names(record) == ["Ann", "Tom", "Ann", name, "Ann", "Tom"]


def test_a_corrected_neighbour_stays(result):
    record = result(EXCHANGE)
    fix(record, {"text": "Two.", "speaker": "Ann"}, {"text": "Three.", "speaker": "Ann"})
    assert names(record)[2:5] == ["Tom", "Ann", "Ann"]


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        ({"text": "a"}, "must be a list"),
        (["a"], "must be an object"),
        ([{"speaker": "Ann"}], '"text"'),
        ([{"text": "a"}], "either"),
        ([{"text": "a", "speaker": "Ann", "not_quote": True}], "either"),
        ([{"text": "a", "not_quote": "yes"}], "true or false"),
        ([{"text": "a", "speaker": {"name": "Ann"}}], '"speaker"'),
        ([{"text": "a", "speaker": "Ann", "before": 3}], '"before"'),
    ],
)
def test_a_wrong_correction_is_explained(corrections, message):
    with pytest.raises(ValueError, match=message):
        parse_corrections(corrections)


def revised(record, **settings):
    doc = spacy.blank("en")(record["text"])
    set_record(doc, record)
    for name, value in settings.items():
        doc._.set(name, value)
    revise(doc, 0.3)
    return doc


def test_on_a_doc(result):
    corrections = [{"text": "One.", "not_quote": True}, {"text": "Five.", "speaker": "Tom"}]
    with pytest.warns(UnmatchedCorrection, match="'Five.'"):
        doc = revised(result(EXCHANGE), corrections=corrections)
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)
    assert "One." not in [quote.text for quote in stored._.quotes]
    assert [each["text"] for each in to_record(stored)["rejected"]] == ["One."]


@pytest.mark.parametrize(
    "characters",
    [
        [{"name": "Thomas", "aliases": ["Tom"], "banned": True}],
        [{"name": "Ann"}, {"name": "*", "banned": True}],
        {"characters": [{"name": "Ann"}], "closed": True},
    ],
)
def test_a_cast_can_rule_someone_out(result, characters):
    record = to_record(revised(result(EXCHANGE), characters=characters))
    assert names(record) == ["Ann", None, "Ann", "Ann", "Ann", None]
    assert "Tom" not in [each["name"] for each in record["speakers"] + record["others"]]
