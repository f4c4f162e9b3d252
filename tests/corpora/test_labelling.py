from pathlib import Path

import pytest

from spacy_quotes.corpora import labelled
from spacy_quotes.corpora.labelling.sheet import read_sheet
from spacy_quotes.results.storage import read_quotes, read_speakers

TEXT = "Harbour master Ilse Marchetti spoke.\n\n“The quay is shut,” she said, “and she knows it.”"


def read(sheet):
    faults = []
    return list(read_sheet(sheet, {"quay": TEXT}, faults)), faults


def test_labels_become_offsets():
    [record], faults = read(
        "=== quay\n@a Ilse Marchetti | person | Harbour master\n"
        "2? a | she | said | The ... | and ... it"
    )
    [person], [quote] = record["people"], record["quotes"]
    assert not faults and "text" not in record
    assert TEXT[slice(*person["role"])] == "Harbour master"
    assert [TEXT[a:b] for a, b in quote["spans"]] == ["The quay is shut,", "and she knows it"]
    assert quote["source"][0] == TEXT.index("she said") and quote["optional"]


@pytest.mark.parametrize(
    "line, fault",
    [
        ("@a Ilse Marchetti | captain", "the kind must be"),
        ("@a Ilsa | person", "'Ilsa' is not in the text"),
        ("2 b | she | said | The ...", "@b is not listed"),
        ("1 - | she | said | The quay ...", "not in its paragraph"),
        ("2 - | he | said | The ...", "'he' is not beside the quote"),
        ("a stray note", "not a label"),
    ],
)
def test_faults_name_their_cause(line, fault):
    assert fault in read(f"=== quay\n{line}")[1][0]


def test_the_written_texts_are_sound():
    docs = list(labelled.read_written(Path(__file__).parents[2] / "assets"))
    assert len({doc.user_data["id"] for doc in docs}) == len(docs) > 500
    for doc in docs:
        speakers = read_speakers(doc)
        assert all(q.speaker is None or q.speaker < len(speakers) for q in read_quotes(doc))
