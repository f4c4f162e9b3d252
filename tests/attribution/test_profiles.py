import pytest


@pytest.mark.parametrize(
    "text, description, organization",
    [
        (
            '"Rates will fall," said Ada Lindqvist, chief economist at Northgate Bank.',
            "chief economist at Northgate Bank",
            "Northgate Bank",
        ),
        (
            "Harbour Rovers goalkeeper Ada Lindqvist said the pitch was too wet.",
            "Harbour Rovers goalkeeper",
            "Harbour Rovers",
        ),
        ('"Rates will fall," said Ada Lindqvist.', None, None),
    ],
)
def test_job(nlp, text, description, organization):
    [speaker] = nlp(text)._.speakers
    assert speaker.name == "Ada Lindqvist"
    assert (speaker.description, speaker.organization) == (description, organization)


@pytest.mark.parametrize(
    "tag, pronouns", [("she said", "she"), ("Lindqvist said", None)], ids=["used", "no guess"]
)
def test_pronouns_are_only_those_of_the_text(nlp, tag, pronouns):
    [speaker] = nlp(f'Mrs. Mary Lindqvist closed the shop. "Trade is slow," {tag}.')._.speakers
    assert speaker.pronouns == pronouns


@pytest.mark.parametrize(
    "text, speakers",
    [
        (
            "wren42: is the build red?\nkit: yes\nwren42: since when?\nkit: noon",
            ["wren42", "kit"] * 2,
        ),
        ("Gates open at six!\n\n— Ada Lindqvist OBE (@ada) May 1, 2025", ["Ada Lindqvist"]),
        ("Tom Holt wrote:\n\n> We are closing.\n>\n> Thank you all.\n\nIt shut.", ["Tom Holt"]),
        ("Ada Lindqvist is a painter.\n\nQ: Why now?\n\nA: It is time.", ["Q", "Ada Lindqvist"]),
    ],
)
def test_speech_without_marks(nlp, text, speakers):
    quotes = nlp(text)._.quotes
    assert [quote.speaker.name for quote in quotes] == speakers
    assert {quote.type for quote in quotes} == {"direct"}


def test_candidates_are_ranked_and_kept_below_the_threshold(nlp):
    attributor = nlp.get_pipe("quotes")
    before, attributor.threshold = attributor.threshold, 1.0
    try:
        doc = nlp('Ann and Eve came in. "It is late," she said.')
    finally:
        attributor.threshold = before
    [quote] = doc._.quotes
    chances = [chance for _, chance in quote.candidates]
    assert (quote.speaker, quote.confidence, doc._.speakers) == (None, 0, ())
    assert chances == sorted(chances, reverse=True) and 0 < sum(chances) <= 1.001


@pytest.mark.parametrize("tag", ["a senior official said", "said an aide", "a spokeswoman said"])
def test_an_anonymous_source_gets_no_name(nlp, tag):
    [quote] = nlp(f'Minister Ada Lindqvist left early. "It is over," {tag}.')._.quotes
    assert not quote.speaker.named


@pytest.mark.parametrize(
    "text, description, organization",
    [
        (
            '"It misleads," said Ada Lindqvist, '
            "chief executive of the Leeds-based charity Plain Facts.",
            "chief executive of the Leeds-based charity Plain Facts",
            "Plain Facts",
        ),
        (
            "Northgate Bank will cut 200 jobs. "
            '"It is hard," said the company\'s chief executive, Ada Lindqvist.',
            "chief executive",
            "Northgate Bank",
        ),
        (
            "The Harbour Board (HB) shut the quay. "
            '"It is unsafe," said HB chairwoman Ada Lindqvist.',
            "HB chairwoman",
            "Harbour Board",
        ),
    ],
    ids=["whole phrase", "named earlier", "full name"],
)
def test_a_job_is_whole(nlp, text, description, organization):
    [speaker] = nlp(text)._.speakers
    assert (speaker.description, speaker.organization) == (description, organization)


@pytest.mark.parametrize("label", ["(({}))", "<{}>", "{}:"])
def test_a_label_settles_the_speaker(nlp, label):
    turns = [("KV", "Why did you leave?"), ("Ada Lindqvist", "I was tired of it all.")] * 2
    quotes = nlp("\n\n".join(f"{label.format(who)} {words}" for who, words in turns))._.quotes
    assert [(q.speaker.name, q.confidence > 0.99) for q in quotes] == [(n, True) for n, _ in turns]


@pytest.mark.parametrize(
    "role, stop",
    [("mayor of St. Louis", "."), ("editor of Quill.com", "."), ("envoy to the U.N.", "")],
)
def test_a_role_keeps_only_the_stop_of_an_abbreviation(nlp, role, stop):
    doc = nlp(f'"No," said Ann Reed, the {role}{stop} She left.')
    assert doc._.quotes[0].speaker.description == role
