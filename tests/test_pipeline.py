"""The public contract."""

import gc
import multiprocessing
import pickle
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_quotes import Quote, Speaker
from spacy_quotes.results.record import to_record

ROOT = Path(__file__).parent.parent
TEXTS = [path.read_text("utf8") for path in sorted((ROOT / "assets/samples").iterdir())]
TEXT = 'Mayor Inès Calloway closed the bridge on Friday. "It is not safe," she said.'
STAGES = [
    "quote_tagger",
    "quote_detector",
    "mention_detector",
    "ranking_coref",
    "speaker_candidates",
    "quote_attributor",
]


def pipeline(*names, **config):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config=config)
    return nlp


def test_views(nlp):
    doc = nlp(TEXT)
    (quote,), (speaker,) = doc._.quotes, doc._.speakers
    assert isinstance(quote, Quote) and isinstance(speaker, Speaker)
    assert (quote.type, quote.text, quote.offsets) == ("direct", "It is not safe,", ((50, 65),))
    assert [span.text for span in quote.spans] == ["It is not safe,"]
    assert (quote.cue.text, quote.source.text, quote.evidence) == ("said", "she", "pronoun tag")
    assert 0.5 < quote.confidence <= 1
    assert (speaker.id, speaker.name, speaker.named) == (0, "Inès Calloway", True)
    assert (speaker.kind, speaker.aliases, speaker.description) == ("person", (), "Mayor")
    assert [span.text for span in speaker.mentions] == ["Inès Calloway", "she"]
    assert quote.speaker == speaker and speaker.quotes == (quote,)
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Inès Calloway", "she"]
    with pytest.raises(AttributeError):
        quote.type = "mixed"


def test_offsets_may_cut_a_token(nlp):
    doc = nlp('Ann said,"It is late."')
    (quote,) = doc._.quotes
    assert (quote.text, quote.spans[0].text) == ("It is late.", 'said,"It is late.')


def test_a_doc_that_was_not_processed_has_no_quotes():
    doc = spacy.blank("en")(TEXT)
    assert (doc._.quotes, doc._.speakers) == ((), ())


def test_the_wrapper_is_the_stages(nlp):
    stages = pipeline(*STAGES)
    assert [to_record(stages(text)) for text in TEXTS] == [to_record(nlp(text)) for text in TEXTS]
    assert not any(stages.analyze_pipes()["problems"].values())


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: next(
            DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
        ),
        lambda doc: Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes()),
        lambda doc: Doc(spacy.blank("en").vocab).from_json(doc.to_json()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
    ],
    ids=["DocBin", "bytes", "JSON", "pickle"],
)
def test_results_survive_storage(nlp, copy):
    for text in (*TEXTS, 'Ann said,"It is late."'):
        doc = nlp(text)
        assert doc._.quotes and to_record(copy(doc)) == to_record(doc)


def test_a_saved_pipeline_keeps_its_settings(tmp_path):
    nlp = pipeline("quotes", coref="naive", method="rule", threshold=0.3)
    nlp.to_disk(tmp_path)
    assert to_record(spacy.load(tmp_path)(TEXTS[1])) == to_record(nlp(TEXTS[1]))


@pytest.mark.parametrize("batch_size", [1, 3, 100])
def test_batch_size_changes_nothing(nlp, batch_size):
    docs = nlp.pipe(TEXTS * 2, batch_size=batch_size)
    assert list(map(to_record, docs)) == [to_record(nlp(text)) for text in TEXTS * 2]


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
)
def test_several_processes_change_nothing(nlp, method, monkeypatch):
    expected = [to_record(nlp(text)) for text in TEXTS * 2]
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    assert list(map(to_record, nlp.pipe(TEXTS * 2, n_process=2, batch_size=1))) == expected


def test_a_rerun_replaces_the_results(nlp):
    doc = nlp(TEXTS[0])
    before = to_record(doc), sorted(doc.spans)
    assert (to_record(nlp(doc)), sorted(doc.spans)) == before


def test_results_follow_a_later_retokeniser(nlp):
    doc = nlp(TEXT)
    before = to_record(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert to_record(doc) == before
    assert doc._.quotes[0].source.text == "she"


def test_entities_of_an_earlier_component_are_used():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "open shelves"}])
    nlp.add_pipe("quotes")
    speaker = nlp('"Reading is free," open shelves said.')._.quotes[0].speaker
    assert (speaker.name, speaker.named, speaker.kind) == ("open shelves", True, "organization")


def test_after_a_trained_pipeline(nlp):
    full = pytest.importorskip("en_core_web_sm").load()
    full.add_pipe("quotes")
    for text in TEXTS:
        ours, theirs = nlp(text)._.quotes, full(text)._.quotes
        assert [(q.offsets, q.speaker.name) for q in theirs] == [
            (q.offsets, q.speaker.name) for q in ours
        ]


def test_a_doc_is_freed(nlp):
    reference = weakref.ref(nlp(TEXT))
    gc.collect()
    assert reference() is None


def test_below_the_threshold_there_is_no_speaker():
    doc = pipeline("quotes", threshold=0.9)(TEXTS[1] + '\n"Who knows?"\n\nThe door shut.\n\n"Hm."')
    unsure = [quote for quote in doc._.quotes if quote.speaker is None]
    assert unsure and all(quote.confidence == 0 for quote in unsure)
    assert doc._.speakers and all(q.confidence >= 0.9 for s in doc._.speakers for q in s.quotes)


@pytest.mark.parametrize(
    "text", ["", " \n", "Hello", '"', "“” '' «»", "🙂🙂", "他说：「你好。」", "\0"]
)
@pytest.mark.parametrize("coref", ["naive", "salience", "sieve", "ranking"])
def test_degenerate_text(coref, text):
    assert pipeline("quotes", coref=coref)(text)._.speakers == ()


@pytest.mark.parametrize("missing", STAGES[:-1])
def test_a_missing_stage_is_named(missing):
    nlp = pipeline(*(name for name in STAGES if name != missing))
    with pytest.raises(ValueError, match=f"needs .*{missing}"):
        nlp(TEXT)


@pytest.mark.parametrize(
    "config, message",
    [
        ({"coref": "neural"}, "coref must be one of naive, salience"),
        ({"method": "best"}, "method must be one of rule, binary"),
        ({"threshold": 90}, "threshold must be between 0 and 1"),
    ],
)
def test_a_bad_setting_fails_at_once(config, message):
    with pytest.raises(ValueError, match=message):
        pipeline("quotes", **config)


@pytest.mark.parametrize("name", ["quotes", *STAGES])
def test_another_language_is_refused(name):
    with pytest.raises(ValueError, match="English only"):
        spacy.blank("de").add_pipe(name)


@pytest.mark.parametrize(
    "cast, message",
    [
        ("Ann", "must be a list"),
        (["Ann"], r'characters\[0\] must be an object with a "name"'),
        ([{"name": "Ann"}, {"aliases": ["Bo"]}], r'characters\[1\] needs a "name"'),
        ([{"name": "Ann", "aliases": "Annie"}], '"aliases" must be a list'),
        ([{"name": "Ann", "gender": "f"}], '"gender" must be female'),
    ],
)
def test_a_bad_cast_is_explained(nlp, cast, message):
    doc = nlp.make_doc(TEXT)
    doc._.characters = cast
    with pytest.raises(ValueError, match=message):
        nlp(doc)


def test_an_unrelated_pipeline_loads_no_stage():
    program = (
        "import sys, spacy; spacy.blank('en').add_pipe('sentencizer');"
        "print(*sys.modules); print(spacy.blank('en').has_factory('quotes'))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert loaded[-1] == "True"
    heavy = {"onnxruntime", "sklearn", "scipy", "curated_tokenizers", "spacy_quotes.stage"}
    assert heavy.isdisjoint(loaded)


@pytest.mark.parametrize("name", ["default", "baseline", "newsroom"])
def test_configs_assemble(name, tmp_path):
    config = spacy.util.load_config(ROOT / "configs" / f"{name}.cfg")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)('"It is not safe," Inès Calloway said.')
    assert doc._.quotes[0].speaker.name == "Inès Calloway"
