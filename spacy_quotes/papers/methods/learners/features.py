"""The features that both learners use, but for those of earlier decisions.

Each gives a category, or None where it does not apply. Only function words and punctuation are
seen as themselves, so weights hold no names and nothing of the texts they were fitted on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from ....candidates.finder import Candidates
from ....english.speech import is_speech_verb
from ....mentions.mention import Mention
from ....tagging.reading import Reading
from ....tagging.words import CLOSE, OPEN
from ..rule import distance
from .scenes import Scene, Story

_SEEN_AS_THEMSELVES = {*STOP_WORDS, *".,;:!?()'—…", OPEN, CLOSE}
_VERB_OFFSETS = (1, -1, 2, 3, -2)


def scale(count: int, most: int = 64) -> int:
    """Rounds down to 0, 1, 2, 3, 4, 8, 16 and so on."""
    count = min(count, most)
    return count if count < 4 else 1 << count.bit_length() - 1


def word_class(reading: Reading, index: int, beside: int) -> str:
    word = reading.form(index)
    if not word or reading.paragraphs[index] != reading.paragraphs[beside]:
        return "paragraph break"
    if is_speech_verb(word):
        return "speech verb"
    if reading.name_at(index):
        return "a name"
    return word.lower() if word.lower() in _SEEN_AS_THEMSELVES else "a word"


# The quote


def quote_type(scene: Scene) -> str:
    return scene.quote.type + " split" * (len(scene.pieces) > 1)


def quote_length(scene: Scene) -> int:
    return scale(scene.stop - scene.first)


def quote_situation(scene: Scene) -> str:
    return scene.situation


def word_before_quote(scene: Scene) -> str:
    return word_class(scene.reading, scene.outside[0], scene.first)


def word_after_quote(scene: Scene) -> str:
    return word_class(scene.reading, scene.outside[1], scene.stop - 1)


def paragraphs_since_quote(scene: Scene) -> int | None:
    return None if scene.paragraphs_since is None else scale(scene.paragraphs_since, 4)


# The mention and its chain


def word_before(story: Story, mention: Mention) -> str:
    return word_class(story.reading, mention.first - 1, mention.first)


def word_after(story: Story, mention: Mention) -> str:
    return word_class(story.reading, mention.stop, mention.stop - 1)


def speech_verb_beside(story: Story, mention: Mention) -> int | None:
    for offset in _VERB_OFFSETS:
        index = mention.first + offset if offset < 0 else mention.stop - 1 + offset
        word = story.reading.form(index)
        if is_speech_verb(word) and story.reading.sentences[index] == mention.sentence:
            return offset
    return None


def mention_class(story: Story, mention: Mention) -> str:
    return mention.pronoun or f"{mention.kind} {mention.form}" + "s" * mention.plural


def mention_role(story: Story, mention: Mention) -> str:
    return mention.role


def paragraph_has_quote(story: Story, mention: Mention) -> bool:
    return mention.paragraph in story.quoted_paragraphs


def chain_size(story: Story, mention: Mention) -> int:
    return scale(len(story.entity_of[mention].mentions), 32)


def chain_forms(story: Story, mention: Mention) -> str:
    return " ".join(sorted(story.forms[story.entity_of[mention]]))


def chain_names(story: Story, mention: Mention) -> int:
    return scale(story.forms[story.entity_of[mention]]["name"], 8)


# The mention and the quote


def words_apart(scene: Scene, mention: Mention) -> str:
    return f"{scene.sides[mention]} {scale(distance(mention, scene.pieces))}"


def sentences_apart(scene: Scene, mention: Mention) -> str:
    """With the role, since a subject matters only close by."""
    count = scale(scene.apart(mention, scene.reading.sentences), 4)
    return f"{scene.sides[mention]} {count}" + " subject" * (mention.role == "subject")


def paragraphs_apart(scene: Scene, mention: Mention) -> str:
    return f"{scene.situation} {min(scene.apart(mention, scene.reading.paragraphs), 6)}"


def quotes_apart(scene: Scene, mention: Mention) -> int:
    count = scene.story.quotes_before
    return max(min(count(scene.first) - count(mention.head), 6), -2)


def nearness_rank(scene: Scene, mention: Mention) -> str:
    """The rule-based system takes rank 0."""
    return f"{scene.situation} {scale(scene.nearest_first.index(mention), 8)}"


def words_from_verb(scene: Scene, mention: Mention) -> str | None:
    if scene.verb is None or mention.sentence != scene.reading.sentences[scene.verb]:
        return None
    side = "before" if mention.head < scene.verb else "after"
    count = scale(distance(mention, [(scene.verb, scene.verb + 1)]), 8)
    return f"{side} {count}" + " subject" * (mention.role == "subject")


def chain_among_candidates(scene: Scene, mention: Mention) -> int:
    return scale(scene.entities.count(scene.story.entity_of[mention]), 8)


def named_in_quote(scene: Scene, mention: Mention) -> str | None:
    return _named_in(scene.story, scene.index, mention)


def named_in_previous_quote(scene: Scene, mention: Mention) -> str | None:
    return _named_in(scene.story, scene.index - 1, mention)


def named_in_next_quote(scene: Scene, mention: Mention) -> str | None:
    return _named_in(scene.story, scene.index + 1, mention)


def _named_in(story: Story, quote: int, mention: Mention) -> str | None:
    if inside := story.spoken_of.get((quote, story.entity_of[mention])):
        return "addressed" if any(each.vocative for each in inside) else "spoken of"
    return None


FEATURES: dict[str, list[Callable]] = {
    "quote": [
        quote_type,
        quote_length,
        quote_situation,
        word_before_quote,
        word_after_quote,
        paragraphs_since_quote,
    ],
    "mention": [
        word_before,
        word_after,
        speech_verb_beside,
        mention_class,
        mention_role,
        paragraph_has_quote,
        chain_size,
        chain_forms,
        chain_names,
    ],
    "pair": [
        words_apart,
        sentences_apart,
        paragraphs_apart,
        quotes_apart,
        nearness_rank,
        words_from_verb,
        chain_among_candidates,
        named_in_quote,
        named_in_previous_quote,
        named_in_next_quote,
    ],
}


class Case(NamedTuple):
    """A quote to decide."""

    scene: Scene
    of_quote: list[str]
    of_candidates: list[list[str]]  # by ordinal


def describe(candidates: Candidates) -> list[Case]:
    story, cases = Story(candidates), []
    own: dict[Mention, list[str]] = {}  # a mention is a candidate for many quotes
    for index in range(len(story.pieces)):
        scene = Scene(story, index)
        for mention in scene.mentions:
            if mention not in own:
                own[mention] = values(FEATURES["mention"], story, mention)
        rows = [own[m] + values(FEATURES["pair"], scene, m) for m in scene.mentions]
        cases.append(Case(scene, values(FEATURES["quote"], scene), rows))
    return cases


def values(features: Iterable[Callable], *arguments: Any) -> list[str]:
    return [
        f"{feature.__name__}={value}"
        for feature in features
        if (value := feature(*arguments)) is not None
    ]
