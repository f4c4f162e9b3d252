import pytest
import spacy

# Every number is given, so that the tests hold whatever the optimiser finds.
PLAIN = {
    "heuristic": "h2",
    "h4_share": 0.5,
    "indefinite_creates": False,
    "definite_attaches": False,
    "creation_activation": 0.0,
    "name_activation": 1.0,
    "description_activation": 1.0,
    "pronoun_activation": 1.0,
    "word_decay": 0.01,
    "sentence_decay": 0.0,
    "paragraph_decay": 0.0,
    "buffer_size": 20,
}
BLANK = spacy.blank("en")


def salience(**settings):
    return BLANK.create_pipe("salience_coref", config=PLAIN | settings)


@pytest.mark.parametrize(
    "markup",
    [
        "[Mrs. Vane:1] met [Mr. Vane:2]. [She:1] left. [He:2] stayed.",
        "[A surgeon:1] met [a lawyer:2]. [The doctor:1] left.",
        "[The surgeons:1 plural] met [the lawyers:2 plural]. [The doctors:1 plural] left.",
        "[An old sailor:1] met [a young sailor:2]. [The elderly sailor:1] left.",
        "[The French envoy:1] met [the Dutch envoy:2].",
        "[Dr. Reyes:1] met [Mr. Vane:2]. [The doctor:1] left.",
        "[Veltra:1 organization] hired [Ann Reyes:2]. [The company:1 organization] grew.",
        "[Ann Reyes:1] saw [a ship:2 other]. [She:1] liked [it:2 other].",
        "[I:1] met [Mr. Vane:2]. [I:1] bowed. [I:1] smiled. [He:2] left.",
    ],
)
def test_resolves(marked, markup):
    text = marked(markup)
    assert text.resolved(salience()) == text.expected


@pytest.mark.parametrize(
    ("rule", "markup"),
    [
        ("gender", "[Mrs. Vane:1] came. [He:2] left."),
        ("number", "[A sailor:1] came. [The sailors:2 plural] left."),
        ("semantics", "[A sailor:1] came. [The lawyer:2] left."),
    ],
)
def test_each_rule_can_be_turned_off(marked, rule, markup):
    text = marked(markup)
    others = [each for each in ("gender", "number", "semantics") if each != rule]
    assert text.resolved(salience(rules=[rule])) == text.expected
    assert len(text.resolved(salience(rules=others))) == 1


@pytest.mark.parametrize(
    ("settings", "markup"),
    [
        # The last mention fits "doctor" and not "surgeon".
        ({"heuristic": "h1"}, "[A doctor:1], [the surgeon:1], [the allergist:1]."),
        ({"heuristic": "h1"}, "[A surgeon:1], [the doctor:1], [the allergist:2]."),
        ({"heuristic": "h2"}, "[A doctor:1], [the surgeon:1], [the allergist:2]."),
        ({"heuristic": "h3"}, "[A surgeon:1], [the doctor:1], [the allergist:1]."),
        ({"heuristic": "h4"}, "[A surgeon:1], [the doctor:1], [the allergist:1]."),
        ({"heuristic": "h4", "h4_share": 0.6}, "[A surgeon:1], [the doctor:1], [the allergist:2]."),
        # Only H4 counts the pronouns of a referent that has more.
        ({"heuristic": "h2"}, "[A doctor:1], [she:1], [she:1], [he:1]."),
        ({"heuristic": "h4"}, "[A doctor:1], [she:1], [she:1], [he:2]."),
    ],
)
def test_heuristics(marked, settings, markup):
    text = marked(markup)
    assert text.resolved(salience(**settings)) == text.expected


TWO_MEN = "[Mr. Vane:1] came, [Mr. Vane:1] sat{} [Mr. Holt:2] rose and [he:2] spoke."


@pytest.mark.parametrize(
    ("settings", "markup"),
    [
        ({"indefinite_creates": True}, "[A sailor:1] met [a sailor:2]."),
        ({"definite_attaches": True}, "[A sailor:1] met [a girl:2], and [the baker:2] left."),
        ({"name_activation": 2.0}, "[Mr. Vane:1] met [a sailor:2], and [he:1] left."),
        ({"description_activation": 2.0}, "[A sailor:1] met [Mr. Vane:2], and [he:1] left."),
        ({"pronoun_activation": 0.0}, "[Mr. Vane:1] said [he:1] met [Mr. Holt:2] and [he:2] left."),
        ({"creation_activation": 90.0}, TWO_MEN.format(", and in good time")),
        ({"word_decay": 0.5}, TWO_MEN.format(" and")),
        ({"sentence_decay": 0.9}, TWO_MEN.format(".")),
        ({"paragraph_decay": 0.9}, TWO_MEN.format(".\n\n")),
        ({"buffer_size": 1}, "[Mrs. Vane:1] met [Mr. Holt:2], and [she:3] left."),
    ],
)
def test_each_setting_changes_the_outcome(marked, settings, markup):
    text = marked(markup)
    assert text.resolved(salience(**settings)) == text.expected
    assert text.resolved(salience()) != text.expected


def test_a_name_recalls_its_referent_from_the_archive(marked):
    text = marked("[Mrs. Vane:1] met [Mr. Holt:2], and [Mrs. Vane:1] said [she:1] was ill.")
    assert text.resolved(salience(buffer_size=1)) == text.expected
    assert len(text.resolved(salience(buffer_size=1, recall_names=False))) == 3


def test_the_cast_holds_without_any_rule(marked):
    cast = [{"name": "Ann Reyes", "aliases": ["Kestrel"]}, {"name": "Tom Holt"}]
    text = marked("[Ann Reyes:1] met [Tom Holt:2]. [Kestrel:1] left.", cast)
    assert text.resolved(salience(rules=[], recall_names=False, buffer_size=1)) == text.expected


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rules": ["case"]}, "rules must be one of gender, number, semantics"),
        ({"heuristic": "h5"}, "heuristic must be one of"),
        ({"h4_share": 80}, "h4_share must be between 0 and 1"),
        ({"word_decay": -0.1}, "word_decay must be between 0 and 1"),
        ({"name_activation": -1}, "name_activation must be between"),
        ({"buffer_size": 0}, "buffer_size must be at least 1"),
    ],
)
def test_bad_settings_fail_at_construction(settings, cause):
    with pytest.raises(ValueError, match=cause):
        salience(**settings)
