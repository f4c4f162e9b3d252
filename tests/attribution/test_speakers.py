import pytest


def names(doc):
    return [quote.speaker and quote.speaker.name for quote in doc._.quotes]


@pytest.mark.parametrize(
    "text, name, description",
    [
        (
            'Sen. Maria Cortland opposed it. Joe Haskell did not. "Never," the senator said.',
            "Maria Cortland",
            "Sen.",
        ),
        (
            'Judith Amory, the mayor of Port Ellery, said: "We must act."',
            "Judith Amory",
            "mayor of Port Ellery",
        ),
        ('"We will find him," said Chief Inspector Dale Munro.', "Dale Munro", "Chief Inspector"),
        (
            'Halden Motors shut its plant. "We will reopen," the carmaker said.',
            "Halden Motors",
            None,
        ),
        (
            'Economist Park Ji-woo is in Seoul. "Rates will fall," Park said.',
            "Park Ji-woo",
            "Economist",
        ),
        ('Helen Voss Backs New Bridge Toll\n\n"It will work," Voss said.', "Helen Voss", None),
        pytest.param(
            'Helen Voss Defends Harbour Plan\n\n"It will work," Voss said.',
            "Helen Voss",
            None,
            marks=pytest.mark.xfail(reason="the networks give only the surname", strict=True),
        ),
        ("The government of Malawi said that the roads were shut.", "government of Malawi", None),
        ('"No," said Mrs. Alder.', "Mrs. Alder", None),
        ('"No," said Mrs. John Alder.', "Mrs. John Alder", None),
        ('"No," said Mr. John Alder.', "John Alder", None),
        ('"No," said Walter "Spanner" Dunne.', "Walter Dunne", None),
        (
            'Sasha Imrie, who is nonbinary, leads it. Members pay. "I love it," they said.',
            "Sasha Imrie",
            None,
        ),
        (
            'Helen Voss Slams Harbour Plan\n\nHelen Voss spoke first. "No," Voss said.',
            "Helen Voss",
            None,
        ),
    ],
)
def test_name_and_description(nlp, text, name, description):
    speaker = nlp(text)._.quotes[-1].speaker
    assert (speaker.name, speaker.named, speaker.description) == (name, True, description)


@pytest.mark.parametrize(
    "text, name",
    [
        (
            'Alice Tremaine stayed home. "She has a cold," a spokesman for Tremaine said.',
            "a spokesman for Tremaine",
        ),
        ('I looked up. "Who is there?" I asked.', "Narrator"),
    ],
)
def test_an_unnamed_speaker_is_described(nlp, text, name):
    speaker = nlp(text)._.quotes[-1].speaker
    assert (speaker.name, speaker.named) == (name, False)


def test_the_narrator_is_never_he(nlp):
    doc = nlp(
        "Call me Ephraim. On the road I met the tinker.\n\n“How far?” I asked.\n\n“A day,” he said."
    )
    first, second = names(doc)
    assert first == "Ephraim" and second in ("the tinker", "he")


def test_turns_alternate_and_say_why(nlp):
    doc = nlp("“Are they fed?” asked Tobias.\n\n“Yes,” said Wren.\n\n“And the grey?”\n\n“Not yet.”")
    assert names(doc) == ["Tobias", "Wren", "Tobias", "Wren"]
    assert [q.evidence for q in doc._.quotes] == [
        "name tag",
        "name tag",
        "turn-taking",
        "turn-taking",
    ]
    assert doc._.quotes[0].confidence > doc._.quotes[3].confidence


def test_a_cast_fixes_names_aliases_and_gender(nlp):
    text = 'Robin met Sam.\n\n"Come in," she said.\n\n"No," said the Owl.\n\n"Sit," said Holt.'
    for she, he in (("Robin", "Sam"), ("Sam", "Robin")):
        doc = nlp.make_doc(text)
        cast = [
            {"name": she, "gender": "female"},
            {"name": he, "gender": "male"},
            {"name": "Professor Wise", "aliases": ["the Owl"], "colour": "brown"},
            {"name": "Tom Holt"},
        ]
        doc._.characters = cast
        assert names(nlp(doc)) == [she, "Professor Wise", "Tom Holt"]
        assert doc._.characters == cast


def test_i_in_a_quote_is_a_mention_of_its_speaker(nlp):
    (speaker,) = nlp('"I lost my way," said Ann.')._.speakers
    assert [span.text for span in speaker.mentions] == ["I", "my", "Ann"]


def test_a_possessor_is_not_the_speaker(nlp):
    assert names(nlp('Gemma Day is furious. "It is mad," her agent said.')) == ["her agent"]


def test_each_label_of_an_interview_is_one_speaker(nlp):
    doc = nlp("Interviewer: Why?\nMaya Okafor: Because.\nInterviewer: And?\nMaya Okafor: No.")
    assert names(doc) == ["Interviewer", "Maya Okafor"] * 2


def test_a_long_run_of_pronouns_keeps_its_name(nlp):
    doc = nlp("Ann Lee spoke.\n\n" + 'She waits. "It is late," she says.\n\n' * 300)
    assert [speaker.name for speaker in doc._.speakers] == ["Ann Lee"]


def test_one_vocative_does_not_name_the_narrator(nlp):
    doc = nlp('I sit. Mara is on the phone. "Bye, Steve," she says.\n\n"Who was that?" I ask.')
    assert names(doc) == ["Mara", "Narrator"]


def test_a_quote_takes_the_tag_that_follows_its_comma(nlp):
    doc = nlp(
        'Ida Moe opened the meeting. "We sail at six," she said. "We do not," said Nils Aker.'
    )
    assert names(doc) == ["Ida Moe", "Nils Aker"]
