"""fr-litbank and WOLF, from the download to what the solver reads."""

import subprocess

import pytest

from spacy_quotes.corpora import fetch
from spacy_quotes.corpora.fr_litbank import read_brat
from spacy_quotes.french.semantics import Lexicon
from spacy_quotes.training.french_network import build_french_network

TEXT = "Anne dort. Elle rêve. Paul entre. Il la voit."


def chains(*lines):
    found = read_brat("\n".join(lines), TEXT)
    return sorted([TEXT[m.start : m.end] for m in chain] for chain in found)


def test_a_mention_that_is_listed_twice_is_one():
    assert chains(
        *("T1\tPER 0 5\tAnne ", "T2\tPER 11 15\tElle", "R1\tCoreference Arg1:T2 Arg2:T1"),
        *("T3\tPER 0 4\tAnne", "T4\tPER 11 15\tElle", "R2\tCoreference Arg1:T4 Arg2:T3"),
    ) == [["Anne", "Elle"]]


def test_joined_files_keep_their_own_ids():
    assert chains(
        *("T1\tPER 0 4\tAnne", "T2\tPER 11 15\tElle", "R1\tCoreference Arg1:T2 Arg2:T1"),
        *("T2\tPER 11 15\tElle", "T3\tPER 34 36\tIl", "R1\tCoreference Arg1:T3 Arg2:T1"),
        *("T4\tPER 37 39\tla", "R2\tCoreference Arg1:T4 Arg2:T2", "T1\tPER 22 26\tPaul"),
    ) == [["Anne", "Elle", "la"], ["Paul", "Il"]]


def test_a_link_to_nothing_is_refused():
    with pytest.raises(ValueError, match="does not list"):
        chains("T1\tPER 0 4\tAnne", "R1\tCoreference Arg1:T2 Arg2:T1")


@pytest.mark.parametrize(
    ("name", "path"),
    [("fr-litbank", "brat/coref/Sarrasine.ann"), ("omw", "wns/fra/wn-data-fra.tab")],
)
def test_fetch_gets_the_pinned_files_and_no_others(tmp_path, monkeypatch, name, path):
    upstream = tmp_path / "upstream"

    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=upstream, text=True)

    commits = []
    for content in ("pinned", "later"):
        for file in (upstream / path, upstream / "other" / "large.txt"):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(content)
        for step in (["init"], ["add", "."], ["commit", "-m", content]):
            git(*step)
        commits.append(git("rev-parse", "HEAD").strip())
    local = fetch.REPOSITORIES[name]._replace(url=upstream.as_uri(), commit=commits[0])
    monkeypatch.setattr(fetch, "REPOSITORIES", {name: local})
    fetch.fetch_corpora(tmp_path / "corpora")
    assert (tmp_path / "corpora" / name / path).read_text() == "pinned"
    assert not (tmp_path / "corpora" / name / "other").exists()


@pytest.fixture
def sources(tmp_path):
    """In WOLF, "femme" is also a post, which the tagged texts use less."""
    files = {
        "data.noun": [
            "  1 The licence",
            "01 03 n 02 person 0 individual 0 000 |",
            "02 18 n 01 woman 0 001 @ 01 n 0000 |",
            "03 04 n 01 post 0 000 |",
        ],
        "index.noun": ["woman n 1 0 1 1 02", "post n 1 0 1 1 03"],
        "cntlist.rev": ["woman%1:18:00:: 1 9", "post%1:04:00:: 1 2"],
        "omw/wns/fra/wn-data-fra.tab": [
            "# WOLF\tfra\tsite\tCeCILL-C",
            *(f"0{n}-n\tfra:lemma\t{w}" for n, w in [(1, "personne"), (3, "femme"), (2, "femme")]),
        ],
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf8")
    return tmp_path


def test_a_noun_gets_its_commonest_sense_under_wordnets_hierarchy(sources):
    build_french_network(sources, sources, sources / "out" / "wolf.txt.gz")
    lexicon = Lexicon(sources / "out" / "wolf.txt.gz")
    woman, person = (lexicon.meaning([noun], None) for noun in ("femme", "personne"))
    assert lexicon.kind(["femme"]) == "person"
    assert woman.is_a(person) and not person.is_a(woman)


def test_another_wordnet_is_refused(sources):
    (sources / "data.noun").write_text("09 03 n 01 person 0 000 |\n")
    with pytest.raises(ValueError, match="needs WordNet 3.0"):
        build_french_network(sources, sources, sources / "wolf.txt.gz")
