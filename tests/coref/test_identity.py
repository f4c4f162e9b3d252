"""Who is who, beyond the words of names: narrators, casts, and names that are no one."""

import numpy as np
import pytest

from spacy_quotes.coref.names import group_names
from spacy_quotes.coref.names.evidence import Evidence
from spacy_quotes.coref.names.grouping import identify
from spacy_quotes.coref.names.offstage import is_offstage
from spacy_quotes.coref.names.shown import shown_name
from spacy_quotes.coref.names.ties import TIES


def texts(groups):
    return sorted(sorted({m.text for form in g.forms for m in form.mentions}) for g in groups)


def test_ties_count_who_answers_whom(marked):
    evidence = Evidence(
        marked(
            '"Well, [Nell:1 vocative]?" said [Tom:2 source].\n\n'
            '"No," said [Mrs. Holt:1 source].\n\n"Why?" said [Mr. Reed:2 source].'
        ).mentions
    )
    ties = evidence.ties.between(evidence.form_of, evidence.form_of)

    def between(one, other):
        counts = ties(np.array([one]), np.array([other]))[0]
        return {tie for tie, count in zip(TIES, counts, strict=True) if count}

    nell, tom, holt, reed = range(4)
    assert "answers_to" in between(nell, holt) and "addresses" in between(nell, tom)
    assert "replies" in between(tom, holt) and "replies" not in between(tom, reed)
    assert "alternates" in between(tom, reed)


def test_no_score_joins_a_man_and_a_woman_or_two_members(marked):
    cast = [{"name": "Ann Reed"}, {"name": "Eva Reed"}]
    names = ["Mr. Holt", "Mrs. Holt", "Ann Reed", "Eva Reed"]
    mentions = marked(" ".join(f"[{name}:1] came." for name in names), cast).mentions
    for group in texts(identify(Evidence(mentions), lambda pairs: np.ones(len(pairs.small)))):
        assert not {*names[:2]} <= {*group} and not {*names[2:]} <= {*group}


def test_a_nickname_joins_the_one_who_answers_to_it(marked):
    scene = (
        '"Come here, [Pidge:1 vocative]," said [Walter:2 source].\n\n'
        '"In a minute, [Walter:2 vocative]," said [Marian:1 source].\n\n'
        "[Marian:1] looked at [Walter:2 oblique].\n\n"
    )
    assert texts(group_names(marked(scene * 12).mentions)) == [["Marian", "Pidge"], ["Walter"]]


@pytest.mark.parametrize("end", ["", "’s POV", " P.O.V."])
@pytest.mark.parametrize("one, two", [("", ""), ("Chapter 1 ", "Chapter 2 "), ("One: ", "Two: ")])
def test_a_chapter_is_told_by_whoever_heads_it(marked, one, two, end):
    book = f"{one}[Ida:1]{end}\n\n[I:1] met [Rufus:2 object].\n\n"
    book += f"{two}[Rufus:2]{end}\n\n[I:2] met [Ida:1 object]."
    groups = group_names(marked(book).mentions)
    assert {g.mentions[0].text: [m.paragraph for m in g.narration] for g in groups} == {
        "Ida": [1],
        "Rufus": [3],
    }


def test_a_chapter_about_someone_is_not_told_by_them(marked):
    book = "[Ida:1]\n\n[I:3] met [Ida:1 object].\n\n[Rufus:2]\n\n[I:3] met [Rufus:2 object]."
    [narrator] = [group for group in group_names(marked(book).mentions) if group.narration]
    assert (len(narrator.narration), narrator.mentions) == (2, [])


def test_whoever_acts_in_a_long_chapter_does_not_tell_it(marked):
    told, acts = "[I:3] slept. " * 150, "[Rufus:2 subject] came. " * 2
    book = f"[Ida:1]\n\n{told}\n\n[Rufus:2]\n\n{told}{told}{acts}"
    assert sum(bool(group.narration) for group in group_names(marked(book).mentions)) == 1


def test_a_short_alias_does_not_take_a_stranger_with_that_surname(marked):
    cast = [{"name": "Peter Voss", "aliases": ["Voss"]}]
    [group] = group_names(marked("[Helen Voss:1] came. [Voss:1] sat.", cast).mentions)
    assert group.member is None


@pytest.mark.parametrize("name, other", [("Mr. Voss", "Mr. Karl Voss"), ("Kit", "Dearest Kit")])
def test_a_member_without_a_full_name_keeps_the_name_that_they_have(marked, name, other):
    mentions = marked(f"[{other}:1] came. [{name}:2] sat.", [{"name": name}]).mentions
    assert [g.member for g in group_names(mentions) if mentions.all[1] in g.mentions] == [0]


@pytest.mark.parametrize(
    "rest, count",
    [
        (" came. [Baird:1] sat. [Seth Baird:2] left.", 2),
        (" came. [Lon Baird:1] left.", 1),
        (", better known as [Buzz Baird:1], left.", 1),
    ],
)
def test_two_given_names_are_two_people_whatever_the_network_says(marked, rest, count):
    evidence = Evidence(marked(f"[Lonnie Baird:1]{rest}").mentions)
    assert len(identify(evidence, lambda pairs: np.ones(len(pairs.small)))) == count


@pytest.mark.parametrize("name", ["Peter Voss", "Helen Voss"])
def test_a_shared_alias_goes_to_the_member_who_is_there(nlp, name):
    doc = nlp.make_doc(f'{name} runs the mill. "It will close," Voss said.')
    doc._.characters = [{"name": f"{n} Voss", "aliases": ["Voss"]} for n in ("Peter", "Helen")]
    assert nlp(doc)._.quotes[0].speaker.name == name


@pytest.mark.parametrize(
    "markup, offstage",
    [
        ('"[Lord:1], it is cold."', True),
        ("[Jesus:1] came down the hill.", False),
        ("The [Petrel:1] sailed. The [Petrel:1] sank.", True),
        ("The [Major:1] sailed. The [Major:1] sank.", False),
        ("Poems by [Ida Marsh:1]\n\nIt rained.", True),
        ("[Ida Marsh:1]\n\nPOEMS\n\n© [Ida Marsh:1] 2019. All rights reserved.", True),
        ("[Ida Marsh:1]\n\nIt rained.", False),
        ("It was sent by [Ida Marsh:1].", False),
    ],
)
def test_oaths_ships_and_bylines_are_offstage(marked, markup, offstage):
    mentions = marked(markup).mentions
    assert is_offstage(mentions.reading, mentions.all) == offstage


@pytest.mark.parametrize("uses, shown", [(5, "Cuthbert Holt"), (150, "Holt")])
def test_the_name_that_is_shown_is_in_real_use(marked, uses, shown):
    mentions = marked("[Cuthbert Holt:1] came. " + "[Holt:1] sat. " * uses).mentions
    assert shown_name(mentions.reading, mentions.all, lambda _: False) == shown
