import pytest

from spacy_quotes.io.errors import UsageError
from spacy_quotes.io.reading.cast_file import read_cast
from spacy_quotes.results.cast import Character, parse_cast

TABLE = """name,aliases,kind,description,pronouns,quotes,banned
Inès Calloway,"Mrs. Calloway; Calloway",person,"mayor, for now",she,3,
Jane Eyre,Narrator,person,,,9,no
Harbour Authority,,organization,,they,1,
the landlord,,person,,he,5,
Heaven,Good Heavens,person,,,2,yes
"""


@pytest.fixture
def cast(tmp_path):
    def cast(content, name="people.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return parse_cast(read_cast(tmp_path / name))

    return cast


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", ";").encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        "Our cast\n\n"
        + TABLE.replace("name,aliases", "Name , Aliases").replace("yes", "TRUE")
        + ",,,\n",
        TABLE.replace("Calloway; ", "Calloway, "),
    ],
)
def test_the_table_of_people(cast, content):
    found = cast(content)
    assert found == [
        Character("Inès Calloway", ("Mrs. Calloway", "Calloway"), "female", kind="person"),
        Character("Jane Eyre", narrator=True, kind="person"),
        Character("Harbour Authority", kind="organization"),
    ]
    assert [found.allows(name) for name in ("Tom", "good heavens", "Heaven")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    "content", [TABLE + "*,,,,,,x", TABLE + "*", TABLE.replace("banned", "closed")]
)
def test_a_row_or_a_column_closes_it(cast, content):
    found = cast(content)
    assert [found.allows(name) for name in ("Tom", "Jane Eyre", "the landlord")] == [
        False,
        True,
        True,
    ]


def test_people_as_json_lines(cast):
    line = '{"name": "Ann", "aliases": ["Nan"], "kind": "person", "pronouns": "she", "quotes": 2}\n'
    assert cast(line, "people.jsonl") == [Character("Ann", ("Nan",), "female", kind="person")]
    assert len(cast(line + line.replace("Ann", "Eva"), "people.jsonl")) == 2


def test_a_closed_cast_as_json(cast):
    assert not cast('{"closed": true, "characters": [{"name": "Ann"}]}', "cast.json").allows("Tom")


def test_a_cast_that_is_changed_is_read_again():
    characters = [{"name": "Ann"}]
    parse_cast(characters)
    characters[0]["name"] = "Eva"
    assert parse_cast(characters) == [Character("Eva")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("who,aliases\nAnn,", 'a column "name"'),
        ("name,aliases\nAnn,\n,Nan", 'line 3 needs a "name"'),
        ("name,banned\nAnn,maybe", 'line 2: "banned" must be yes, no or empty'),
        ("name,gender\nAnn,tall", 'line 2: "gender"'),
        ("name,aliases\nAnn,Nan,Annie", "line 2 has more cells"),
    ],
)
def test_a_wrong_row_is_named(cast, content, message):
    with pytest.raises(UsageError, match=message):
        cast(content)
