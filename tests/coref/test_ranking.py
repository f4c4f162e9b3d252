import pytest

from spacy_quotes.coref.names.evidence import Evidence
from spacy_quotes.coref.names.grouping import identify
from spacy_quotes.coref.ranking.anaphora import Anaphora
from spacy_quotes.coref.ranking.resolver import rank
from spacy_quotes.results.storage import read_chains


def chain_of(doc, words):
    chains = ([doc.text[m.start : m.end] for m in chain] for chain in read_chains(doc))
    return next(chain for chain in chains if words in chain)


@pytest.mark.parametrize(
    "text, mention, name",
    [
        ("Helen Voss met Peter Lund. He was late, and she was cross.", "she", "Helen Voss"),
        ("Peter Lund, the harbour master, was late.", "the harbour master", "Peter Lund"),
        ("Mayor Helen Voss met Peter Lund. Later the mayor left.", "the mayor", "Helen Voss"),
        (
            "Dunmore City Council met. Then the council voted.",
            "the council",
            "Dunmore City Council",
        ),
        ('"You are late," Helen Voss said. "I waited."', "I", "Helen Voss"),
    ],
)
def test_links(nlp, text, mention, name):
    assert any(name in each for each in chain_of(nlp(text), mention))


def test_a_name_that_no_list_knows_gets_its_gender_from_the_text(nlp):
    doc = nlp("Tavorel Umbix lost her hat. Quorrin Azhet shook his head. Then she laughed.")
    assert chain_of(doc, "she") == ["Tavorel Umbix", "her", "she"]


@pytest.mark.parametrize("owner", ["Peter Lund", "He"])
@pytest.mark.parametrize("rest", [", Paul Winslet, spoke.", " said that it was right."])
def test_a_phrase_is_not_its_possessor(nlp, owner, rest):
    assert chain_of(nlp(f"{owner} was freed. His lawyer{rest}"), "His") == [owner, "His"]


def test_every_mention_is_in_one_chain(nlp):
    doc = nlp('The old man and his dog met Ann. "We know you," they told her.')
    chained = sorted(mention.offsets for chain in read_chains(doc) for mention in chain)
    assert chained == sorted(
        (span.start_char, span.end_char) for span in doc.spans["quote_mentions"]
    )


def test_the_stored_chains_are_the_final_ones(nlp):
    doc = nlp('"Will you come, Tom?" asked Ann.\n\n"I will."\n\n"I thought you would."')
    chains = {tuple(mention.offsets for mention in chain) for chain in read_chains(doc)}
    for speaker in doc._.speakers:
        assert tuple((span.start_char, span.end_char) for span in speaker.mentions) in chains
    assert chain_of(doc, "Tom") == ["you", "Tom", "I", "you"]


@pytest.mark.parametrize("sentences", [1, 64, 65, 200])
def test_each_mention_is_decided_once_in_a_bounded_run(marked, sentences):
    evidence = Evidence(marked("[Ann Holt:1] said [she:1] would. " * sentences).mentions)
    runs = list(Anaphora(evidence, identify(evidence)).runs())
    assert [n for run, decided in runs for n in run[decided]] == list(range(2 * sentences))
    assert max(len(run) for run, _ in runs) <= 128


def test_chances_are_part_of_the_result(marked):
    mentions = marked("[Ann:1] and [Eva:2] came. [She:1] sat.").mentions
    chances = dict(rank(mentions).chances[mentions.all[-1]])
    assert chances.keys() >= set(mentions.all[:2]) and 0.9 < sum(chances.values()) < 1.001
