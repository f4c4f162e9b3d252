import gzip
import re

import pytest
import spacy

from spacy_quotes.coref.external.corenlp import read_corenlp
from spacy_quotes.coref.external.resolver import adopt_chains
from spacy_quotes.coref.external.trimming import trim_chains
from spacy_quotes.results.storage import read_chains
from spacy_quotes.tagging.tagger import read

TEXT = 'Helen Marsh met Laura Lowe and Peter Holt. "The train is late," she said.'


def at(words, text=TEXT):
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text).span()


LAURA = [[at("Laura Lowe"), at("she")]]  # not the subject, whom our own resolvers would choose


def pipeline(**settings):
    nlp = spacy.blank("en")
    for name in ("quote_tagger", "quote_detector", "mention_detector"):
        nlp.add_pipe(name)
    nlp.add_pipe("external_coref", config=settings)
    nlp.add_pipe("speaker_candidates")
    nlp.add_pipe("quote_attributor", config={"method": "rule"})
    return nlp


def run(value, source="offsets", cast=None, **settings):
    nlp = pipeline(source=source, key="given_chains", **settings)
    doc = nlp.make_doc(TEXT)
    doc._.given_chains, doc._.characters = value, cast
    return nlp(doc)


def words(doc):
    return [[doc.text[m.start : m.end] for m in chain] for chain in read_chains(doc)]


def corenlp(text, *chains):
    """One sentence. A mention is the numbers of its first token and of the one after its last."""

    def units(offset):
        return len(text[:offset].encode("utf-16-le")) // 2

    tokens = "".join(
        f"<token><word>{t[0]}</word><CharacterOffsetBegin>{units(t.start())}</CharacterOffsetBegin>"
        f"<CharacterOffsetEnd>{units(t.end())}</CharacterOffsetEnd></token>"
        for t in re.finditer(r"\w+|\S", text)
    )
    mention = "<mention><sentence>1</sentence><start>{}</start><end>{}</end></mention>"
    listed = ("".join(mention.format(*each) for each in chain) for chain in chains)
    return (
        f"<root><document><sentences><sentence><tokens>{tokens}</tokens></sentence></sentences>"
        f"<coreference>{''.join(f'<coreference>{each}</coreference>' for each in listed)}"
        "</coreference></document></root>"
    )


XML = corenlp(TEXT, [(4, 6), (17, 18)])


@pytest.mark.parametrize("key", ["coref_clusters", "coref_head_clusters"])
def test_span_groups_and_a_rerun(key):
    nlp = pipeline(key=key)
    doc = nlp.make_doc(TEXT)
    doc.spans[f"{key}_1"] = [doc.char_span(*at("Lowe")), doc.char_span(*at("she"))]
    expected = [["Helen Marsh"], ["Laura Lowe", "she"], ["Peter Holt"]]
    assert words(nlp(doc)) == expected
    assert words(nlp(doc)) == expected
    assert doc._.quotes[0].speaker.name == "Laura Lowe"


@pytest.mark.parametrize(("source", "value"), [("offsets", LAURA), ("corenlp", XML)])
def test_chains_in_an_extension(source, value):
    assert run(value, source)._.quotes[0].speaker.name == "Laura Lowe"


def test_corenlp_files(tmp_path):
    (tmp_path / "a.xml").write_text(XML)
    (tmp_path / "a.xml.gz").write_bytes(gzip.compress(XML.encode()))
    assert read_corenlp(tmp_path / "a.xml", TEXT) == LAURA
    assert read_corenlp(str(tmp_path / "a.xml.gz"), TEXT) == LAURA


def test_corenlp_counts_an_emoji_twice():
    text = "🙂🙂 Ann 🙂 said she"
    chains = read_corenlp(corenlp(text, [(3, 4), (4, 5), (6, 7)]), text)
    assert [text[start:end] for start, end in chains[0]] == ["Ann", "🙂", "she"]


def test_singletons_can_be_left_out():
    assert words(run(LAURA, singletons=False)) == [["Laura Lowe", "she"]]


def test_a_mention_stays_in_its_first_chain():
    chains = [*LAURA, [at("Helen Marsh"), at("she")]]
    for trim in (True, False):
        assert words(run(chains, trim=trim))[:2] == [["Helen Marsh"], ["Laura Lowe", "she"]]


def test_the_cast_joins_and_parts_chains():
    cast = [{"name": "Helen Marsh", "aliases": ["Laura Lowe"]}, {"name": "Peter Holt"}]
    doc = run([[at("Laura Lowe"), at("Peter Holt"), at("she")]], cast=cast)
    assert words(doc) == [["Helen Marsh", "Laura Lowe", "she"], ["Peter Holt"]]


@pytest.mark.parametrize(
    ("text", "chains", "expected"),
    [
        ("Ann, a baker, left", [["Ann, a baker,"]], [["Ann"]]),
        ("the man who left", [["the man who left"]], [["the man"]]),
        ("the 1,000 voters", [["the 1,000 voters"]], [["the 1,000 voters"]]),
        ("the mayor of Elm", [["the mayor of Elm"], ["Elm"]], [["the mayor"], ["Elm"]]),
        ("Ann's old dog", [["Ann's old dog"], ["Ann's"]], [["old dog"], ["Ann"]]),
        ("An Elm poll", [["An Elm poll"], ["Elm"]], [["poll"], ["Elm"]]),
        ("Ann and Tom", [["Ann and Tom"], ["Ann"], ["Tom"]], [["Ann"], ["Tom"]]),
        ("the new Elm mayor", [["the new Elm mayor"], ["Elm"]], [["the new", "mayor"], ["Elm"]]),
    ],
)
def test_trimming(text, chains, expected):
    trimmed = trim_chains(read(text), [[at(each, text) for each in chain] for chain in chains])
    assert [[text[start:end] for start, end in chain] for chain in trimmed] == expected


def test_work_grows_linearly_however_mentions_nest(marked, count_calls):
    def work(size):
        text = marked("[Ann:1] of " * size)
        chains = [[(7 * n, len(text.text))] for n in range(size)]
        return count_calls(adopt_chains, text.mentions, chains)

    assert work(300) < 3.6 * work(100)


@pytest.mark.parametrize(
    ("source", "value", "cause"),
    [
        ("offsets", None, r"doc._.given_chains, which is not set"),
        ("offsets", "Ann", "must be a list of chains"),
        ("offsets", [(0, 5), (6, 9)], r"given_chains\[0\] has 0"),
        ("offsets", [[(5, 5)]], "0 <= start < end"),
        ("offsets", [[(0, 999)]], "0 <= start < end"),
        ("corenlp", LAURA, "must be XML or a path"),
        ("corenlp", "<root>", "cannot be read"),
        ("corenlp", "<html/>", "not CoreNLP's XML"),
        ("corenlp", corenlp("Some other words."), "made from another text"),
        ("corenlp", corenlp(TEXT, [(4, 99)]), "no such tokens"),
        ("corenlp", corenlp(TEXT, [(4, "")]), "without a number in <end>"),
    ],
)
def test_bad_input_is_explained(source, value, cause):
    with pytest.raises(ValueError, match=cause):
        run(value, source)


def test_groups_under_another_prefix_are_pointed_out():
    nlp = pipeline()
    doc = nlp.make_doc(TEXT)
    doc.spans["chains_1"] = [doc[:2]]
    with pytest.raises(ValueError, match="prefix of the chains: chains"):
        nlp(doc)


@pytest.mark.parametrize("settings", [{"source": "json"}, {"key": ""}])
def test_bad_settings_fail_at_construction(settings):
    with pytest.raises(ValueError, match=f"{next(iter(settings))} must"):
        pipeline(**settings)
