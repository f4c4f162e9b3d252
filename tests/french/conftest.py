import pytest
import spacy

from spacy_quotes.semantics import write_lines

NETWORK = [
    "person::personne",
    "person:1:homme monsieur",
    "person:2:femme dame",
    "person:3:médecin docteur",
    "person:1:chirurgien",
    "person:5:avocat",
    "other::ville",
    "other::maison",
]


@pytest.fixture(scope="session")
def wolf(tmp_path_factory):
    """A few nouns in the derived file's format."""
    path = tmp_path_factory.mktemp("wolf") / "wolf.txt.gz"
    write_lines(NETWORK, path)
    return str(path)


@pytest.fixture(scope="session")
def french():
    pytest.importorskip("fr_core_news_md")
    nlp = spacy.load("fr_core_news_md")
    nlp.add_pipe("mention_detector")
    return nlp
