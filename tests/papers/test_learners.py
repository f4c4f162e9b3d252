import json
import pickle
import re
import subprocess
import sys
from itertools import permutations, product

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_quotes.attribution.method import Answer
from spacy_quotes.candidates.finder import FOUND_CANDIDATES
from spacy_quotes.papers.methods.learners import crf
from spacy_quotes.papers.methods.learners.alignment import answers, best_overlaps
from spacy_quotes.papers.methods.learners.decisions import calibrate, confidence
from spacy_quotes.papers.methods.learners.features import describe
from spacy_quotes.papers.methods.learners.gold import Gold
from spacy_quotes.papers.methods.learners.history import History
from spacy_quotes.papers.methods.learners.lattice import best_path, marginals
from spacy_quotes.results.storage import QuoteData, SpeakerData, write_quotes
from spacy_quotes.training.learners import train_learners

LEARNERS = ["binary", "crf"]
STAGES = ["quote_tagger", "quote_detector", "mention_detector", "naive_coref", "speaker_candidates"]
NAMES = ["Anna Reed", "Thomas Baker", "Maria Lopez", "David Chen"]
UNSEEN = '"The road is closed," said Laura Finch to Peter Moss.'
BLANK = spacy.blank("en")


def pipeline(method, wrapped=True, **settings):
    nlp, settings = spacy.blank("en"), {"threshold": 0.0} | settings
    if wrapped:
        nlp.add_pipe("quotes", config={"method": method, "coref": "naive", **settings})
    else:
        for name in STAGES:
            nlp.add_pipe(name)
        nlp.add_pipe("quote_attributor", config={"method": method, **settings})
    return nlp


def contrary_doc():
    """Its labels give each quote to the one spoken to, as no shipped model would."""
    lines = [f'"The bridge is safe," said {a} to {b}.' for a, b in permutations(NAMES, 2)]
    # A later name in every other paragraph, so that no one ordinal is always right.
    text = "\n\n".join(
        line + " Then Alice Wood left." * (n % 2) for n, line in enumerate(lines * 4)
    )
    quotes = [
        QuoteData("direct", [m.span(1)], sources=[m.span(2)], speaker=NAMES.index(m[2]))
        for m in re.finditer(r'"(.*)" said .* to (\w+ \w+)', text)
    ]
    doc = BLANK(text)
    write_quotes(doc, quotes, [SpeakerData(name) for name in NAMES])
    return doc


def fit(nlp, *docs):
    nlp.initialize(lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs])
    return nlp


def verdicts(doc):
    return [(q.speaker and q.speaker.name, q.confidence, q.evidence) for q in doc._.quotes]


def speaker(nlp, text=UNSEEN):
    return verdicts(nlp(text))[-1][0]


@pytest.fixture(scope="module", params=LEARNERS)
def fitted(request):
    return fit(pipeline(request.param), contrary_doc())


@pytest.mark.parametrize("method", LEARNERS)
def test_shipped_weights_follow_tags(method):
    doc = pipeline(method)(f'{UNSEEN}\n\n"Then we will walk," Peter Moss replied.')
    assert [each[::2] for each in verdicts(doc)] == [
        ("Laura Finch", "speech verb"),
        ("Peter Moss", "speech verb"),
    ]
    assert all(0.5 < quote.confidence <= 1 for quote in doc._.quotes)


@pytest.mark.parametrize("method", LEARNERS)
def test_texts_without_quotes_or_candidates(method):
    nlp = pipeline(method)
    assert verdicts(nlp("")) == verdicts(nlp("Anna Reed crossed the bridge.")) == []
    assert verdicts(nlp('"Is the bridge safe or not?"')) == [(None, 0, "no candidate")]


def test_weights_hold_no_names_or_content_words(fitted):
    saved = fitted.get_pipe("quotes").to_bytes().decode().lower()
    assert "word_before=" in saved
    assert not re.search("|".join(["bridge", *" ".join(NAMES).lower().split()]), saved)


def test_fitting_learns_the_examples(fitted):
    text = "\n\n".join([UNSEEN] * 8)
    assert speaker(fitted, text) == "Peter Moss"
    assert verdicts(fitted(text))[-1][1] > 0.7


@pytest.mark.parametrize("method", LEARNERS)
def test_separate_stages_fit_the_same_weights(method):
    wrapped = fit(pipeline(method), contrary_doc()).get_pipe("quotes")
    apart = fit(pipeline(method, wrapped=False), contrary_doc()).get_pipe("quote_attributor")
    assert json.loads(apart.to_bytes())["weights"]
    assert apart.to_bytes() == wrapped.to_bytes()
    assert speaker(pipeline(method)) == "Laura Finch"  # the shipped weights were left alone


def test_fitted_weights_survive_saving(fitted, tmp_path):
    fitted.to_disk(tmp_path)
    method = json.loads((tmp_path / "quotes" / "fitted.json").read_text("utf8"))["method"]
    copies = [
        spacy.load(tmp_path),
        pipeline(method).from_bytes(fitted.to_bytes()),
        pickle.loads(pickle.dumps(fitted)),
    ]
    expected = verdicts(fitted(UNSEEN))
    assert expected != verdicts(pipeline(method)(UNSEEN))
    assert [verdicts(copy(UNSEEN)) for copy in copies] == [expected] * 3


def test_a_fresh_process_predicts_without_the_training_libraries(tmp_path):
    pipelines = [fit(pipeline(method), contrary_doc()) for method in LEARNERS]
    (tmp_path / "nlp").write_bytes(pickle.dumps(pipelines))
    code = (
        "import json, pickle, sys;"
        "pipelines = pickle.load(open(sys.argv[1], 'rb'));"
        "print(json.dumps([nlp(sys.argv[2])._.quotes[0].confidence for nlp in pipelines]));"
        "assert not {'sklearn', 'pycrfsuite'} & set(sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path / "nlp", UNSEEN])
    assert json.loads(output) == [verdicts(nlp(UNSEEN))[0][1] for nlp in pipelines]


def test_examples_without_quotes_change_nothing(fitted):
    before = fitted.get_pipe("quotes").to_bytes()
    fitted.initialize()  # as `spacy assemble` does
    fit(fitted, BLANK("This one is for another component."))
    assert fitted.get_pipe("quotes").to_bytes() == before
    shipped = pipeline("binary")
    shipped.initialize()
    assert speaker(shipped) == "Laura Finch"


def test_spacy_train_with_frozen_stages(tmp_path):
    DocBin(docs=[contrary_doc()]).to_disk(data := tmp_path / "data.spacy")
    pipeline("binary", wrapped=False).config.to_disk(tmp_path / "config.cfg")
    overrides = {"paths.train": str(data), "paths.dev": str(data), "training.max_epochs": 1}
    overrides["training.frozen_components"] = STAGES
    train(tmp_path / "config.cfg", tmp_path / "out", overrides=overrides)
    assert speaker(spacy.load(tmp_path / "out" / "model-last")) == "Peter Moss"


@pytest.mark.parametrize("method", LEARNERS)
def test_one_quote_is_enough_to_fit(method):
    doc = BLANK('"The road is closed," said Laura Finch.')
    write_quotes(doc, [QuoteData("direct", [(1, 20)], speaker=0)], [SpeakerData("Laura Finch")])
    assert speaker(fit(pipeline(method), doc), doc.text) == "Laura Finch"


@pytest.mark.parametrize(
    ("number", "name", "cause"),
    [
        (None, "Laura Finch", "none of them has a speaker"),
        (3, "Laura Finch", "has speaker 3"),
        (0, "Nobody Here", "nothing to learn from"),
    ],
)
def test_useless_labels_are_refused(number, name, cause):
    doc = BLANK(UNSEEN)
    write_quotes(doc, [QuoteData("direct", [(1, 20)], speaker=number)], [SpeakerData(name)])
    with pytest.raises(ValueError, match=cause):
        fit(pipeline("binary"), doc)


def test_an_example_must_have_its_references_text():
    with pytest.raises(ValueError, match="Example 1 has another text"):
        pipeline("binary").initialize(lambda: [Example(BLANK(UNSEEN), contrary_doc())])


def test_saved_weights_are_checked(fitted):
    saved, rule = fitted.get_pipe("quotes").to_bytes(), pipeline("rule").get_pipe("quotes")
    with pytest.warns(UserWarning, match="shipped weights"):
        rule.from_bytes(saved)
    assert json.loads(rule.to_bytes())["weights"] is None
    with pytest.raises(ValueError, match="damaged"):
        rule.from_bytes(saved[:100])
    with pytest.raises(ValueError, match="Fit it again"):
        rule.from_bytes(json.dumps(json.loads(saved) | {"format": 0}).encode())


def test_the_crf_learns_from_examples_with_one_label():
    doc = pipeline("rule")("\n\n".join([UNSEEN] * 8))
    cases, learner = describe(FOUND_CANDIDATES.get(doc, "test")), crf.CrfMethod()
    model = learner.train([(cases, [Answer(case.scene.entities[1], None) for case in cases])])
    assert [decision.ordinal for decision in learner.decide(model, cases)] == [1] * 8


def test_the_switch_stops_runs_of_no_speaker():
    text = '"Go home," said Anna Reed.\n\n"Why should I?"\n\n"It is late."\n\n"Very well."'
    # Only the first quote has a reason of its own to have no speaker.
    model = {
        "states": {"quote_situation=tagged": {"none": 9.0}, "quote_situation=alone": {"0": 1.0}},
        "moves": {"none": {"none": 3.0}},
    }
    weights = {"model": model, "calibration": {"bias": 0.0}}
    saved = json.dumps({"format": 1, "method": "crf", "weights": weights}).encode()
    for abstains, expected in (
        (True, (None, 0, "no speaker")),
        (False, ("Anna Reed", pytest.approx(0.5, abs=0.02))),
    ):
        nlp = pipeline("crf", crf_abstains=abstains)
        nlp.get_pipe("quotes").from_bytes(saved)
        assert [each[: len(expected)] for each in verdicts(nlp(text))] == [expected] * 4
    with pytest.raises(ValueError, match='crf_abstains needs the method "crf"'):
        pipeline("binary", crf_abstains=True)


def test_decoding_agrees_with_trying_every_path():
    random = np.random.default_rng(0)
    scores, moves = random.normal(size=(5, 3)), random.normal(size=(3, 3))
    scores[2, 0] = -np.inf
    paths = np.array(list(product(range(3), repeat=5)))
    odds = np.exp(scores[range(5), paths].sum(1) + moves[paths[:, :-1], paths[:, 1:]].sum(1))
    assert best_path(scores, moves) == paths[odds.argmax()].tolist()
    expected = np.stack([odds @ (paths == label) for label in range(3)], axis=1) / odds.sum()
    assert marginals(scores, moves) == pytest.approx(expected)


def test_training_never_sees_gold_decisions(monkeypatch):
    doc = pipeline("rule")(contrary_doc().text)
    candidates, remembered = FOUND_CANDIDATES.get(doc, "test"), []
    cases, secret = describe(candidates), object()
    monkeypatch.setattr(History, "add", lambda _, speaker: remembered.append(speaker))
    for method in LEARNERS:
        learner = pipeline(method, wrapped=False).get_pipe("quote_attributor").method
        learner.train([(cases, [Answer(secret, secret)] * len(cases))])
    assert remembered
    assert secret not in remembered


def test_unlabelled_quotes_break_the_crfs_sequences():
    doc = pipeline("rule")("\n\n".join([UNSEEN] * 4))
    cases = describe(FOUND_CANDIDATES.get(doc, "test"))
    laura = Answer(cases[0].scene.entities[1], None)
    runs = crf._answered_runs(cases, [laura, None, Answer(None, None), laura])
    assert [labels for _, labels in runs] == [["1"], ["none", "1"]]


def test_calibration_gives_the_observed_rates():
    rows = [{"chance": 3.0}] * 200 + [{"chance": -1.0}] * 200
    weights = calibrate(rows, [n % 10 < 7 for n in range(200)] + [n % 10 < 2 for n in range(200)])
    assert confidence(weights, rows[0]) == pytest.approx(0.7, abs=0.02)
    assert confidence(weights, rows[-1]) == pytest.approx(0.2, abs=0.02)


def test_a_source_in_the_wrong_chain_is_learned_but_not_called_right():
    text = 'Anna Reed met Maria Lopez at noon.\n\n"The bridge is safe," she said.'
    doc = pipeline("rule")(text)  # the naive resolver takes the latest woman
    start, she = text.index("The"), text.index("she")
    quote = QuoteData("direct", [(start, start + 19)], sources=[(she, she + 3)], speaker=0)
    gold = Gold(text, [quote], [SpeakerData("Anna Reed")])
    [answer] = answers(gold, FOUND_CANDIDATES.get(doc, "test"))
    assert [each.mentions[0].text for each in answer] == ["Maria Lopez", "Anna Reed"]


def test_without_a_source_the_nearest_name_in_the_narration_stands_in():
    text = 'Gray sat. Miss Gray will come, and Will Gray too. "Gray is my name." It rained on Gray.'
    quote = QuoteData("direct", [(text.index('"') + 1, text.rindex('"'))], speaker=0)
    speakers = [SpeakerData("Mr. Gray", aliases=["Gray"]), *map(SpeakerData, ["Miss Gray", "Will"])]
    gold = Gold(text, [quote], speakers)
    assert [len(places) for places in gold.names] == [3, 1, 1]
    assert gold.sources == [(len(text) - 5, len(text) - 1)]


def test_quotes_are_matched_by_overlap():
    quotes = [QuoteData("direct", [span]) for span in [(0, 600), (250, 270), (900, 910)]]
    others = [QuoteData("direct", [span]) for span in [(240, 270), (10, 590)]]
    assert best_overlaps(quotes, others) == [1, 0, None]


def test_training_writes_what_the_methods_load(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_QUOTES_MODELS", str(tmp_path / "models"))
    with pytest.raises(ValueError, match="no DocBin"):
        train_learners(tmp_path, tmp_path / "models")
    DocBin(docs=[contrary_doc(), BLANK("No quotes.")]).to_disk(tmp_path / "own.spacy")
    train_learners(tmp_path, tmp_path / "models")
    text = "\n\n".join([UNSEEN] * 8)
    assert [speaker(pipeline(method), text) for method in LEARNERS] == ["Peter Moss"] * 2
    assert verdicts(pipeline("rule")(UNSEEN))[0][1] < 0.1
