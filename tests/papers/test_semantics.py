import gzip
from pathlib import Path

import pytest

from spacy_quotes.english.semantics import NETWORK, meaning, poles
from spacy_quotes.english.words import DATA
from spacy_quotes.semantics import are_opposed
from spacy_quotes.training.semantic_network import build_semantic_network

WORDNET = Path("/usr/share/wordnet")  # where Debian's wordnet-base puts it


@pytest.mark.parametrize(
    ("noun", "other", "kind", "expected"),
    [
        ("surgeon", "doctor", "person", True),
        ("doctor", "surgeon", "person", False),
        ("physician", "doctor", "person", True),
        ("sailor", "person", "person", True),
        ("sailor", "lawyer", "person", False),
        ("airline", "organization", "organization", True),
        ("schooner", "vessel", "other", True),
        ("snarfler", "snarfler", "person", True),
        ("snarfler", "glimmox", "person", False),
    ],
)
def test_is_a(noun, other, kind, expected):
    assert meaning((noun,), kind).is_a(meaning((other,), kind)) is expected


@pytest.mark.parametrize(
    ("plural", "singular"),
    [("ladies", "lady"), ("children", "child"), ("women", "woman"), ("witches", "witch")],
)
def test_a_plural_means_what_its_singular_does(plural, singular):
    assert meaning((plural,), "person", True) == meaning((singular,), "person")


def test_adjectives_are_opposed_through_their_likes():
    assert are_opposed(poles(["elderly"]), poles(["young", "tall"]))
    assert not are_opposed(poles(["elderly"]), poles(["old", "tall"]))


@pytest.mark.skipif(not WORDNET.is_dir(), reason="needs WordNet")
def test_the_shipped_network_is_what_wordnet_gives(tmp_path):
    build_semantic_network(WORDNET, tmp_path)
    built, shipped = (gzip.decompress((each / NETWORK).read_bytes()) for each in (tmp_path, DATA))
    assert built == shipped
    assert b"Princeton University" in shipped


def test_a_folder_without_wordnet_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="not a WordNet database"):
        build_semantic_network(tmp_path, tmp_path)
