import pytest

from spacy_quotes.coref.names import group_names
from spacy_quotes.detection.detector import detect
from spacy_quotes.english.names import Name, parse_name
from spacy_quotes.mentions.attributes import find_head
from spacy_quotes.mentions.detector import find_mentions, given_mentions
from spacy_quotes.mentions.names import find_names
from spacy_quotes.results.cast import Character
from spacy_quotes.results.labels import Label
from spacy_quotes.tagging.reading import Tag
from spacy_quotes.tagging.tagger import read


def groups(names, kind="person", cast=()):
    text, labels = "", []
    for name in names:
        labels.append(Label(len(text), len(text) + len(name), f"{kind} name"))
        text += f"{name} arrived.\n"
    reading = read(text)
    mentions = given_mentions(reading, detect(reading), list(cast), labels)
    return sorted(sorted({m.text for m in group.mentions}) for group in group_names(mentions))


@pytest.mark.parametrize(
    "text, name",
    [
        ("Mister José O’Hara Jr.", Name("mr", ("jose", "o'hara"), "jr")),
        ("Rev. Mr. Okafor", Name("mr", ("okafor",))),
        ("J.R. Lund-Hale", Name("", ("jr", "lund-hale"))),
        ("Captain", Name("", ("captain",))),
    ],
)
def test_parts_of_a_name(text, name):
    assert parse_name(text) == name


@pytest.mark.parametrize(
    "names",
    [
        ["Helen Voss", "Voss", "Ms. Voss", "Helen"],
        ["Dr. Helen Voss", "Ms. Voss", "Doctor Voss"],
        ["Helen M. Voss", "Helen Voss", "H. Voss"],
        ["William Voss", "Bill Voss"],
        ["Chen Jiahui", "Chen"],
        ["Samir al-Hadid", "Hadid"],
        ["Chen Jiahui", "Jiahui Chen"],
        ["Sir Roger Voss", "Sir Roger"],
        ["Zoë Voss", "ZOE VOSS"],
    ],
)
def test_one_person(names):
    assert groups(names) == [sorted(names)]


@pytest.mark.parametrize(
    "names",
    [
        ["Mr. Voss", "Mrs. Voss", "Miss Voss"],
        ["Captain Voss", "General Voss"],
        ["Peter Voss", "Helen Voss"],
        ["Peter Voss", "Mrs. Peter Voss"],
        ["Peter Voss", "Peter Voss Jr."],
        ["Peter Voss Sr.", "Peter Voss III"],
        ["Peter Voss", "Peter Lund"],
        ["Peter A. Voss", "Peter W. Voss"],
    ],
)
def test_different_people(names):
    assert groups(names) == sorted([name] for name in names)


def test_in_a_story_two_names_in_turn_are_mother_and_daughter(marked):
    names = ["Helen Voss", "Helen", "Mrs. Voss", "Helen", "Mrs. Voss"]
    text = marked(" ".join(f"[{name}:1] came. " + "[She:1] sat. " * 2 for name in names))
    assert len(group_names(text.mentions)) == 2


@pytest.mark.parametrize("word, is_name", [("Thrift", False), ("Okafor", True)])
def test_a_common_word_that_opens_one_sentence_is_no_name(word, is_name):
    reading = read("Ann met Tom. " * 4 + f"{word} came late.")
    last = len(reading.words.forms) - 4
    reading.names = [name for name in reading.names if name.first < last]
    reading.names.append(Tag(last, last + 1, "person"))
    assert (Tag(last, last + 1, "person") in find_names(reading, [], [], set())) == is_name


def test_a_style_is_a_description():
    mentions = find_mentions(read('"Sit down," said her Ladyship to Ann.'), [], []).all
    assert [m.text for m in mentions if m.name] == ["Ann"]
    assert "her Ladyship" in [m.text for m in mentions if m.form == "description"]


@pytest.mark.parametrize("text, gender", [("Young Voss", "male"), ("Old Helen", "female")])
def test_an_age_is_not_a_given_name(text, gender):
    assert parse_name(text).gender == gender


def test_an_organization_starts_at_its_first_capital():
    reading = read("They sued the federal Harbour Board.")
    reading.names = [Tag(3, 6, "organization")]
    assert find_names(reading, [], [], set()) == [Tag(4, 6, "organization")]


def test_a_surname_of_two_words_is_not_the_full_name(nlp):
    doc = nlp(
        'Corwin Van Dael runs the mill. "No," Mr. Van Dael said. "Never," Mr. Van Dael added.'
    )
    assert [speaker.name for speaker in doc._.speakers] == ["Corwin Van Dael"]


@pytest.mark.parametrize("tagged", [(1, 3), (0, 3)])
def test_a_name_leaves_out_its_occupation(tagged):
    reading = read("Engineer Inès Holt left.")
    reading.names, reading.descriptions = [Tag(*tagged, "person")], []
    [name] = find_mentions(reading, [], []).all
    assert (name.title, name.text) == ("Engineer", "Inès Holt")


def test_a_family_is_plural():
    reading = read("The Vosses were late, and Mr. Lunds was not.")
    assert [m.plural for m in find_mentions(reading, [], []).all if m.name] == [True, False]


def test_an_honorific_picks_the_right_relative():
    assert groups(["Peter Voss", "Helen Voss", "Mrs. Voss", "Mr. Voss"]) == [
        ["Helen Voss", "Mrs. Voss"],
        ["Mr. Voss", "Peter Voss"],
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["Bureau of Inland Waters", "BIW"],
        ["Harwick Mills Inc.", "Harwick Mills", "Harwick"],
        ["Dunmore Evening Courier", "Courier"],
    ],
)
def test_one_organization(names):
    assert groups(names, "organization") == [sorted(names)]


def test_the_cast_overrules():
    cast = [Character("Helen Voss", ("Nell", "Lady Amber")), Character("Miss Voss")]
    assert groups(["Nell", "Lady Amber", "Helen Voss", "Miss Voss"], cast=cast) == [
        ["Helen Voss", "Lady Amber", "Nell"],
        ["Miss Voss"],
    ]


def test_a_short_name_that_comes_first_is_its_own_organization():
    names = ["Harwick Mills", "Harwick", "Acme", "Acme Workers Union"]
    assert groups(names, "organization") == [
        ["Acme"],
        ["Acme Workers Union"],
        ["Harwick", "Harwick Mills"],
    ]


@pytest.mark.parametrize(
    "names", [["Pacific Glass and Enamel", "PG&E"], ["Northern Harbour Board", "NHB"]]
)
def test_an_organization_and_its_initials(names):
    assert groups(names, "organization") == [sorted(names)]


def test_a_name_may_start_in_lower_case():
    reading = read("They sued eQuay today.")
    reading.names = [Tag(2, 3, "organization")]
    assert find_names(reading, [], [], set()) == reading.names


def test_a_name_that_modifies_a_noun_is_not_the_head():
    reading = read("It was the Bank of Wales economist who spoke.")
    reading.names = [Tag(3, 6, "organization")]
    assert reading.form(find_head(reading, 2, 7)) == "economist"


@pytest.mark.parametrize(
    "text, tagged, name",
    [
        ("J. Smith MP", [(0, 4)], "J. Smith"),
        ("Ann Reed, MP", [(0, 4)], "Ann Reed"),
        ("Mr. LEE", [(0, 3)], "Mr. LEE"),
        ("J. Smith", [(0, 1), (2, 3)], "J. Smith"),
        ("Walter “Spanner” Dunne", [(0, 1), (4, 5)], "Walter “Spanner” Dunne"),
        ("Walter “Spanner” Dunne", [(0, 1), (2, 3), (4, 5)], "Walter “Spanner” Dunne"),
    ],
)
def test_a_name_is_whole_and_has_no_letters_after_it(text, tagged, name):
    reading = read(f"{text} left.")
    reading.names = [Tag(*each, "person") for each in tagged]
    assert [reading.text(*each[:2]) for each in find_names(reading, [], [], set())] == [name]


def mentions_of(text):
    reading = read(text)
    return find_mentions(reading, detect(reading), [])


@pytest.mark.parametrize(
    "source, name",
    [
        ("Judge Alan Hurst QC", "Judge Alan Hurst"),
        ("Mlle. Odile", "Mlle. Odile"),
        ("a letter from Bishop Gloria Mensah", "Gloria Mensah"),
        ("a memo written by Harold Ng", "Harold Ng"),
        ("her statement", "her"),
        ("her ex", "her ex"),
        ("Ann Reed's lawyer's letter", "Ann Reed's lawyer"),
    ],
)
def test_a_source_is_one_name_and_a_document_is_its_author(source, name):
    assert mentions_of(f'"We will close," said {source}.').sources[0].text == name


def test_letters_that_the_text_spells_out_as_a_role_are_a_title():
    text = "DCP Rao came. Deputy Commissioner of Police Meena Rao left. It was late, the DCP said."
    first, *_, last = mentions_of(text).all
    assert (first.text, first.title) == ("Rao", "DCP")
    assert (last.text, last.form, last.kind) == ("the DCP", "description", "person")


def test_other_letters_before_a_surname_are_initials():
    assert mentions_of("CJ Rao came. Chief Justice Ann Reed left.").all[0].text == "CJ Rao"
