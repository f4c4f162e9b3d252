import textwrap

import pytest

from spacy_quotes.layout.paragraphs import split_paragraphs

PARAGRAPHS = [
    "The carrier came up the lane at four o'clock with a parcel for the schoolmaster, and stood "
    "about in the rain until somebody thought to let him in.",
    '"Is it the maps?" asked the schoolmaster, who had been expecting them since Easter and had '
    "begun to draw his own.",
    '"It rattles."',
    "They opened it together.",
]


def paragraphs(text):
    return [" ".join(text[start:end].split()) for start, end in split_paragraphs(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n \n", "\n    "])
@pytest.mark.parametrize("width", [60, 72, 1000])
def test_any_way_of_laying_out_lines_gives_the_same_paragraphs(line_end, between, width):
    text = between.join(textwrap.fill(each, width) for each in PARAGRAPHS)
    assert paragraphs(text.replace("\n", line_end)) == PARAGRAPHS


def test_a_headline_is_a_paragraph():
    lines = ["Ferry strike ends after crews accept the owners' latest offer", "They sail today."]
    assert paragraphs("\n".join(lines)) == lines


def test_the_lines_of_a_title_page_are_not_wrapped_text():
    text = "Salt Road\nby Ida Moe\nCopyright 2020 Ida Moe\n\nIt was late.\n\nShe left."
    assert "Copyright 2020 Ida Moe" in paragraphs(text)


@pytest.mark.parametrize("text", ["", " \n\t\r\n", "\ufeff"])
def test_white_space_has_no_paragraphs(text):
    assert split_paragraphs(text) == []
