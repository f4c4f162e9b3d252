from itertools import permutations

import pytest

from spacy_quotes.people import People


@pytest.fixture
def join(result):
    """Each argument is a document: its speakers, as `name` or `name/field=value/...`."""

    def join(*documents):
        people = People()
        for number, document in enumerate(documents, 1):
            speakers = [each.split("/") for each in document.split(" + ")]
            record = result(" ".join(f"{{{name}|two words}}" for name, *_ in speakers))
            for speaker, (_, *fields) in zip(record["speakers"], speakers, strict=True):
                speaker.update(field.split("=") for field in fields)
                speaker["aliases"] = [speaker["aliases"]] if speaker["aliases"] else []
            people.add(record, f"2024-01-{number:02}")
        return list(people)

    return join


@pytest.mark.parametrize(
    "forms",
    [
        ["Donald Trump", "Mr. Trump", "Donald J. Trump", "Trump"],
        ["Hillary Clinton", "Hilary Clinton", "Hillary Rodham Clinton", "Mrs. Clinton"],
        ["Inès Calloway", "Ines Calloway", "INES CALLOWAY", "Dr. Inès Calloway"],
        ["Volodymyr Zelensky", "Volodymyr Zelenskyy", "Volodymyr Zelenskiy"],
        ["Mohammed Salah", "Muhammad Salah", "Mohamed Salah"],
        ["Jens Müller", "Jens Mueller", "Jens Muller"],
        ["Stephen O'Neill", "Steven O’Neil", "S. O'Neill"],
        ["William Hart", "Bill Hart", "Mr Hart"],
        ["Donald Trump", "President Trump", "Trump"],
        ["Xi Jinping/aliases=Mr. Xi", "Mr. Xi"],
        ["Keir Starmer/aliases=Sir Keir", "Sir Keir"],
        ["Ban Ki-moon", "Ban Ki Moon"],
        ["Joe Biden/description=vice president", "Joseph R. Biden Jr./description=Vice President"],
        ["Mr. Tarrant", "Mr Tarrant", "Tarrant"],
        ["The New York Times/kind=organization", "New York Times/kind=organization"],
        ["Acme Inc./kind=organization", "Acme/kind=organization"],
        ["F.B.I./kind=organization", "Federal Bureau of Investigation/kind=organization"],
        ["Ruth Okafor/description=Senator", "Ruth Okafor/description=former nurse"],
        [
            "Ruth Okafor/description=chief engineer/organization=the city",
            "Ruth Okafor/description=engineer/organization=Harbour Authority",
        ],
    ],
    ids=lambda forms: forms[0],
)
def test_one_person_in_any_order(join, forms):
    for order in permutations(forms):
        assert [person.documents for person in join(*order)] == [len(forms)]


@pytest.mark.parametrize(
    "forms",
    [
        ["Hillary Clinton", "Bill Clinton", "Clinton"],
        ["Donald Trump", "Donald Trump Jr."],
        ["George W. Bush", "George H.W. Bush", "George Bush"],
        ["Mary Ann Smith", "Mary Alice Smith"],
        ["John Reed", "Mrs. John Reed"],
        ["John Reed", "Ms. Reed"],
        ["John Smith", "James Smith", "Mr. Smith", "J. Smith"],
        ["Christopher Lind", "Christian Lind", "Chris Lind"],
        ["Mario Rossi", "Maria Rossi"],
        ["Anna Larsen", "Anna Larson"],
        ["Mr. Tarrant", "Mrs. Tarrant", "Tarrant"],
        ["John Smith/description=Senator", "Mr. Smith/description=a plumber"],
        ["Mr. Smith/description=a teacher", "Mr. Smith/description=a plumber"],
        ["Alex Morgan/pronouns=she", "Alex Morgan/pronouns=he"],
        [
            "David Jones/description=a nurse/organization=St Mary's Hospital",
            "David Jones/description=striker/organization=Leeds United",
            "David Jones",
        ],
        ["Maria + Ann Reed", "Maria + Ann Reed", "Maria Lopez + Ann Reed"],
        ["a spokesman", "a spokesman"],
        ["Times/kind=organization", "New York Times/kind=organization"],
        ["Henry Ford", "Ford/kind=organization"],
        ["William Gale", "Gale"],
        ["Marian Holt", "Mrs. Holt", "Miss Holt"],
        ["Charlotte Lucas", "Lady Lucas"],
        ["Ray Charles", "King Charles"],
        ["Priya Patel/description=shopkeeper", "Dr. Patel"],
        ["Brandon Lewis", "Brendan Lewis"],
        ["Francis Hall", "Frances Hall"],
        ["John Smith/description=mayor of Leeds", "John Smith/description=striker for Arsenal"],
        [
            "Jo Lee/description=spokesman/organization=Shell",
            "Jo Lee/description=spokesman/organization=Ohio Police",
        ],
    ],
    ids=lambda forms: forms[0],
)
def test_namesakes_and_doubtful_names_stay_apart(join, forms):
    for order in permutations(forms):
        assert len([each for each in join(*order) if each.name != "Ann Reed"]) == len(forms)


@pytest.mark.parametrize(
    ("short", "meant"),
    [
        ("Mrs. Hart", "Ann Hart"),
        ("Mr. Hart", "Tom Hart"),
        ("Hart/description=Sen.", "Ann Hart"),
    ],
)
def test_a_surname_goes_where_the_evidence_points(join, short, meant):
    people = join("Ann Hart/description=a senator", "Tom Hart/description=baker", short)
    assert [(each.name, each.documents) for each in people][0] == (meant, 2)


def test_one_wrong_pronoun_or_kind_splits_no_one(join):
    usual = ["Ann Hart/pronouns=she"] * 4
    (person,) = join(*usual, "Ann Hart/pronouns=he", "Ann Hart/kind=organization")
    assert (person.pronouns, person.kind) == ("she", "person")


def test_those_whom_a_book_tells_apart_stay_apart(join):
    people = join("Elizabeth Bennet + Mrs. Bennet", "Mrs. Bennet", "Elizabeth Bennet")
    assert [(each.name, each.documents) for each in people] == [
        ("Elizabeth Bennet", 2),
        ("Mrs. Bennet", 2),
    ]


def test_another_role_keeps_a_surname_from_someone_well_known(join):
    assert (
        len(
            join(
                *["Boris Johnson/description=prime minister"] * 3, "Mr. Johnson/description=farmer"
            )
        )
        == 2
    )


def test_given_names_join_in_the_same_company(join):
    people = join("Edmund + Marian Holt + Mr. Tarrant", "Edmund + Marian + Mr. Tarrant")
    assert {each.name: each.documents for each in people} == dict.fromkeys(
        ["Edmund", "Marian Holt", "Mr. Tarrant"], 2
    )


def test_a_row(join):
    documents = "Mr. Aker", "Nils Aker/description=mayor + Ida Moe", "Nils J. Aker", "Nils Aker"
    assert join(*documents)[0][:11] == (
        *("Nils Aker", ["Nils J. Aker", "Mr. Aker"], "person", "mayor", None, None),
        *(4, 8, 4, "2024-01-01", "2024-01-04"),
    )
