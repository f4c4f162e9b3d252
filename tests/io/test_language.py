import pytest

from spacy_quotes.io.errors import InputError
from spacy_quotes.io.running.language import check_english


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("« Le pont est fermé jusqu'à lundi », a déclaré la maire devant les habitants.", "French"),
        ("„Die Brücke ist nicht zu“, sagte Anna Weber.", "German"),
        ("«El puente no es seguro», dijo la alcaldesa a los vecinos del barrio.", "Spanish"),
        ("„De brug is niet veilig”, zei de burgemeester vrijdag tegen de bewoners.", "Dutch"),
        ("«Мост закрыт до понедельника», — сказал мэр города жителям.", "Russian"),
        (
            "市长星期五表示，这座桥不安全，将关闭九个月进行维修，公交车将改道行驶，居民表示担忧。",
            "Chinese",
        ),
    ],
)
def test_other_languages_are_named(text, language):
    with pytest.raises(InputError, match=f"not English; it looks like {language}"):
        check_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "“No,” Jiří Dvořáček told Ángel Muñoz.",
        "Mayor shuts harbour bridge after divers find cracks in two piers",
        "“Le pont est fermé jusqu'à lundi,” she said, and it was.",
        "Bayern München 2, Real Sociedad 1; Olympique Lyonnais 0, Górnik Zabrze 0",
    ],
)
def test_english_passes(text):
    assert check_english(text) is None
