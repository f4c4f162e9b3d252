import pytest

from spacy_quotes.french.attributes import describe
from spacy_quotes.french.parse import Parse


def found(french, text):
    doc = french(text)
    places = [(span.start_char, span.end_char) for span in doc.spans["quote_mentions"]]
    return {mention.text.lstrip("-"): mention for mention in describe(Parse(doc, "test"), places)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Le vieux peintre aime sa fille.", ["Le vieux peintre", "sa", "sa fille"]),
        ("Il la regarde et elle lui parle.", ["Il", "la", "elle", "lui"]),
        ("Elle l’a vu chez madame de Verlac.", ["Elle", "l’", "madame de Verlac"]),
        ("La femme qui chante est partie.", ["La femme", "qui"]),
        ("Il faut partir, car il pleut et il y a une tempête.", ["une tempête"]),
        ("Elle porte une robe de soie.", ["Elle", "une robe"]),
        ("Marie et Paul sont venus.", ["Marie", "Marie et Paul", "Paul"]),
    ],
)
def test_what_is_a_mention(french, text, expected):
    doc = french(text)
    assert [span.text for span in doc.spans["quote_mentions"]] == expected


def test_clitics_are_found_inside_a_token(french):
    words = Parse(french("Donne-le-moi, dit-elle à celui-ci."), "test").words
    assert [word.form for word in words if word.enclitic] == ["le", "moi", "elle"]
    assert words[-2].form == "celui"


@pytest.mark.parametrize(
    ("text", "words", "shown"),
    [
        ("Une table est tombée.", "Une table", ("description", "female", False, False)),
        ("Les chevaux sont partis.", "Les chevaux", ("description", "male", True, True)),
        ("Il attend mon amie.", "mon amie", ("description", "female", False, True)),
        ("Il salue Mme Dorval.", "Mme Dorval", ("name", "female", False, True)),
        # A possessive agrees with what is owned, and a dative with nothing.
        ("Paul aime sa mère.", "sa", ("pronoun", None, False, True)),
        ("Paul aime ses frères.", "ses", ("pronoun", None, False, True)),
        ("Ils aiment leur mère.", "leur", ("pronoun", None, True, True)),
        ("Je lui parle.", "lui", ("pronoun", None, False, True)),
        ("Je pars avec lui.", "lui", ("pronoun", "male", False, True)),
        ("Il l'a regardée.", "l'", ("pronoun", "female", False, True)),
        ("Il l'a regardé.", "l'", ("pronoun", None, False, True)),
        ("Je vous parle.", "vous", ("pronoun", None, None, True)),
    ],
)
def test_form_gender_number_and_definiteness(french, text, words, shown):
    mention = found(french, text)[words]
    assert (mention.form, mention.gender, mention.plural, mention.definite) == shown


def test_the_narrator_speaks_outside_dialogue_and_in_its_tags(french):
    mentions = found(french, "J'entrai.\n\n— Tu me connais, répondis-je.\n\n« Moi aussi. »")
    assert [words for words, mention in mentions.items() if mention.narrator] == ["J'", "je"]
