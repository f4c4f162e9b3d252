import pickle
import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_quotes.results.labels import Label, write_labels
from spacy_quotes.results.storage import MENTIONS, read_chains

BLANK = spacy.blank("fr")
MARK = re.compile(r"\[(.+?):(\d)\]")


def chains(doc):
    return sorted([(m.start, doc.text[m.start : m.end]) for m in c] for c in read_chains(doc))


def resolve(french, markup, cast=None, **settings):
    """The chains that the solver makes of the mentions `[words:CHAIN]`, and those that are due."""
    doc, expected = french(MARK.sub(r"\1", markup)), {}
    for number, mark in enumerate(MARK.finditer(markup)):
        expected.setdefault(mark[2], []).append((mark.start() - 4 * number, mark[1]))
    labels = [Label(start, start + len(words)) for c in expected.values() for start, words in c]
    write_labels(doc, {MENTIONS: labels})
    doc._.characters = cast
    return chains(french.create_pipe("salience_coref", config=settings)(doc)), [*expected.values()]


@pytest.mark.parametrize(
    "markup",
    [
        "Il y a [une table:1] et [un livre:2]. [Elle:1] est vieille, et [il:2] est neuf.",
        "[Mme Dorval:1] salue [M. Dorval:2]. [Dorval:2] sourit, et [elle:1] part.",
        "[Mme Dorval:1] gronde [Mlle Dorval:2].",
        "[M. Dorval:1] gronde [Marie Dorval:2].",
        "[Julien Dorval:1] arrive. On aime [Julien:1], et on salue [monsieur Dorval:1].",
        "[Paul:1] voit [les enfants:2]. [Il:1] [leur:2] montre [sa:1] montre.",
        "[M. Dorval:1] salue [le facteur:2] [qui:2] passe.",
        "[Je:1] vis [M. Dorval:2]. [Il:2] [me:1] salua.",
        "[Un chirurgien:1] voit [un avocat:2]. [Le médecin:1] part.",
        "[Le docteur Roux:1] voit [un avocat:2]. [Le médecin:1] part.",
        "[Un vieux médecin:1] voit [un jeune médecin:2]. [Le vieux docteur:1] part.",
        "[Mme Dorval:1] achète [une maison:2] et [y:2] dort.",
    ],
)
def test_resolves(french, wolf, markup):
    found, expected = resolve(french, markup, wolf=wolf)
    assert found == expected


def test_without_wolf_heads_alone_are_compared(french):
    markup = "[Un chirurgien:1] voit [un avocat:2]. [Le médecin:3] salue [le vieux chirurgien:1]."
    found, expected = resolve(french, markup)
    assert found == expected


@pytest.mark.parametrize(
    ("rule", "markup"),
    [
        ("gender", "[Une table:1] tombe. [Il:2] part."),
        ("number", "[Un livre:1] tombe. [Les livres:2] restent."),
        ("semantics", "[Un livre:1] tombe. [Le chien:2] part."),
    ],
)
def test_each_rule_can_be_turned_off(french, rule, markup):
    others = [each for each in ("gender", "number", "semantics") if each != rule]
    found, expected = resolve(french, markup, rules=[rule])
    assert found == expected
    assert len(resolve(french, markup, rules=others)[0]) == 1


def test_the_cast_holds_without_any_rule(french):
    cast = [{"name": "Jean Roux", "aliases": ["le meunier"]}, {"name": "Paul", "narrator": True}]
    markup = "[Jean Roux:1] salue [Paul:2]. [Le meunier:1] part, et [je:2] reste."
    found, expected = resolve(french, markup, cast, rules=[])
    assert found == expected


@pytest.mark.parametrize("text", ["", " \n", "…", "Il pleut."])
def test_a_text_without_mentions_has_no_chains(french, text):
    assert chains(french.create_pipe("salience_coref")(french(text))) == []


def parsed(nlp):
    """By hand, so that this needs no trained pipeline."""
    return Doc(
        nlp.vocab,
        words=["Une", "table", "tombe", "et", "elle", "casse"],
        pos=["DET", "NOUN", "VERB", "CCONJ", "PRON", "VERB"],
        deps=["det", "nsubj", "ROOT", "cc", "nsubj", "conj"],
        heads=[1, 2, 2, 5, 5, 2],
    )


def test_the_pipeline_and_its_results_can_be_saved(wolf, tmp_path):
    nlp = spacy.blank("fr")
    nlp.add_pipe("mention_detector")
    nlp.add_pipe("salience_coref", config={"wolf": wolf})
    nlp.config.to_disk(tmp_path / "config.cfg")
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(tmp_path / "config.cfg"))
    doc = pickle.loads(pickle.dumps(nlp.get_pipe("salience_coref")))(nlp(parsed(nlp)))
    [saved] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert [span.text for span in saved.spans["coref_clusters_1"]] == ["Une table", "elle"]


def test_a_missing_stage_is_explained():
    with pytest.raises(ValueError, match="needs a morphologizer and a parser"):
        BLANK.create_pipe("mention_detector")(BLANK("Elle dort."))
    with pytest.raises(ValueError, match="needs mention_detector"):
        BLANK.create_pipe("salience_coref")(parsed(BLANK))


@pytest.mark.parametrize(
    "name",
    ["quotes", "quote_tagger", "quote_detector", "speaker_candidates", "quote_attributor"]
    + [f"{each}_coref" for each in ("naive", "sieve", "ranking", "external")],
)
def test_the_other_components_refuse_french(name):
    with pytest.raises(ValueError, match="'fr'.*English only, but for mention_detector"):
        BLANK.create_pipe(name)


def test_a_wrong_wolf_is_explained(wolf, tmp_path):
    (tmp_path / "wn-data-fra.tab").write_text("00001740-n\tfra:lemma\tentité\n", "utf8")
    for name, cause in [("lost", "not a file"), ("wn-data-fra.tab", "no semantic network")]:
        with pytest.raises((OSError, ValueError), match=f"{cause}.*spacy project run wolf"):
            BLANK.create_pipe("salience_coref", config={"wolf": str(tmp_path / name)})
    with pytest.raises(ValueError, match="wolf is for French"):
        spacy.blank("en").create_pipe("salience_coref", config={"wolf": wolf})


def test_the_manuals_example(french, capsys):
    page = (Path(__file__).parents[2] / "docs" / "french.md").read_text("utf8")
    [code] = re.findall(r"```py\n(.*?)```", page, re.S)  # not "python": it needs the pipeline
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# > (.*)", code, re.M)
