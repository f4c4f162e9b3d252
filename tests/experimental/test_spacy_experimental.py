"""Runs in the environment that `.ci/experimental` makes."""

import random

import pytest
import spacy
from spacy.training import Example

from spacy_quotes.results.storage import read_chains

pytest.importorskip("spacy_experimental")

WOMEN = ["Alice", "Clara", "Helen", "Laura", "Susan"]
MEN = ["David", "Henry", "Peter", "Robert", "Thomas"]
PLACES = ["station", "market", "library", "harbour"]
LINES = ["The road is closed", "The train is late", "The shop is open", "The rain has stopped"]
STORY = (
    'Helen met Peter at the library. "The road is closed," she said. "The train is late," he said.'
)


def example(nlp, rng, prefix):
    """A story like STORY, with the people in either order."""
    people = [(rng.choice(WOMEN), "she"), (rng.choice(MEN), "he")]
    (first, _), (second, _) = rng.sample(people, 2)
    turns = [f'"{rng.choice(LINES)}," {pronoun} said.' for _, pronoun in rng.sample(people, 2)]
    text = " ".join([f"{first} met {second} at the {rng.choice(PLACES)}.", *turns])
    gold = nlp.make_doc(text)
    for number, words in enumerate(people, 1):
        gold.spans[f"{prefix}_{number}"] = [gold[t.i : t.i + 1] for t in gold if t.text in words]
    return Example(nlp.make_doc(text), gold)


@pytest.fixture(scope="module", params=["coref_clusters", "coref_head_clusters"])
def nlp(request):
    """Its small resolver, trained briefly, and then our stages over its chains."""
    spacy.util.fix_random_seed(0)
    nlp, rng, prefix = spacy.blank("en"), random.Random(0), request.param
    model = {"hidden_size": 64, "dropout": 0.0}
    nlp.add_pipe("experimental_coref", config={"span_cluster_prefix": prefix, "model": model})
    examples = [example(nlp, rng, prefix) for _ in range(500)]
    optimizer = nlp.initialize(lambda: examples)
    for each in examples:
        nlp.update([each], sgd=optimizer)
    for name in ("quote_tagger", "quote_detector", "mention_detector"):
        nlp.add_pipe(name)
    nlp.add_pipe("external_coref", config={"key": prefix})
    nlp.add_pipe("speaker_candidates")
    nlp.add_pipe("quote_attributor")
    return nlp


def speakers(doc):
    return [quote.speaker and quote.speaker.name for quote in doc._.quotes]


def test_its_chains_become_ours(nlp):
    chains = [[STORY[m.start : m.end] for m in chain] for chain in read_chains(nlp(STORY))]
    assert [chain for chain in chains if len(chain) > 1] == [["Helen", "she"], ["Peter", "he"]]


def test_quotes_are_attributed_over_its_chains(nlp):
    assert speakers(nlp(STORY)) == ["Helen", "Peter"]


def test_the_pipeline_is_saved_and_loaded(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert speakers(spacy.load(tmp_path)(STORY)) == ["Helen", "Peter"]


def test_a_text_without_chains_has_no_quotes_and_no_error(nlp):
    assert nlp("Rain")._.quotes == ()
