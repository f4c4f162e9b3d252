"""Where the mentions are: the tagger's names and descriptions, made consistent, and pronouns."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..english.names import parse_name
from ..english.words import word_set, word_table
from ..results.cast import Character
from ..tagging.reading import Reading, Tag
from ..tagging.words import CAPITALISED, UPPER_CASE

_HAS_CAPITAL = CAPITALISED | UPPER_CASE
_LONGEST_NAME = 12  # words


class Phrase(NamedTuple):
    first: int
    stop: int
    form: str
    kind: str
    title: str | None = None


def find_phrases(
    reading: Reading, cast: list[Character], entities: Iterable[Tag], sources: set[int]
) -> list[Phrase]:
    """`entities` come from an earlier pipeline, and `sources` holds the last word of each source."""
    names = _names(reading, cast, entities, sources)
    titles = {tag.stop: tag for tag in reading.descriptions if tag.label != "organization"}
    phrases = [_with_title(reading, name, titles) for name in names]
    taken = {n for name in phrases for n in range(name.first, name.stop)}
    taken |= {name.first - 1 for name in phrases if name.title}
    for first, stop, label in reading.descriptions:
        if stop - 1 not in taken and reading.form(stop - 1).isalpha():
            if reading.form(stop - 1).lower() not in word_table("pronouns"):
                phrases.append(Phrase(first, stop, "description", label.replace("title", "person")))
    for index, form in enumerate(reading.words.forms):
        paradigm = word_table("pronouns").get(form.lower())
        if paradigm and index not in taken and form not in ("US", "i", "IT"):
            if paradigm != "it" or index in sources:
                kind = "organization" if paradigm == "it" else "person"
                phrases.append(Phrase(index, index + 1, "pronoun", kind))
    return phrases


def _names(
    reading: Reading, cast: list[Character], entities: Iterable[Tag], sources: set[int]
) -> list[Tag]:
    names = [name for tag in reading.names if (name := _tidy(reading, tag))]
    taken = {n for name in names for n in range(name.first, name.stop)}
    names += [tag for tag in entities if taken.isdisjoint(range(tag.first, tag.stop))]
    texts = [reading.text(name.first, name.stop).lower() for name in names]
    votes: dict[str, Counter] = defaultdict(Counter)
    for name, text in zip(names, texts, strict=True):
        votes[text][name.label] += 1
        if name.label == "person" and " " in text:  # a full name vouches for its surname
            votes[text.rpartition(" ")[2]]["person"] += 1.5
        if name.stop - 1 in sources and name.label == "other":  # a country that speaks
            votes[text]["organization"] += len(names)
    for character in cast:
        for alias in (character.name, *character.aliases):
            if len(words := parse_name(alias).words) == 1 and not alias.lower().startswith("the "):
                votes[words[0]]["person"] += len(names) + 2
    kinds = {text: counts.most_common(1)[0] for text, counts in votes.items()}
    names = [name._replace(label=kinds[text][0]) for name, text in zip(names, texts, strict=True)]
    people = {text for text, (kind, count) in kinds.items() if kind == "person" and count > 1}
    return [name for name in names if name.label != "other"] + list(_missed(reading, names, people))


def _tidy(reading: Reading, tag: Tag) -> Tag | None:
    first, stop, label = tag
    forms, flags = reading.words.forms, reading.words.flags
    while first < stop and not forms[first][0].isalnum():
        first += 1
    while first < stop and (not forms[stop - 1][0].isalnum() or forms[stop - 1] == "s"):
        stop -= 1
    if not 0 < stop - first <= _LONGEST_NAME or forms[stop - 1].lower() in word_table("pronouns"):
        return None
    if label == "person" and stop - first == 1 and forms[first].lower() in word_table("honorifics"):
        if reading.form(stop) == "." and len(forms[first]) < 4:
            return None
    has_capital = any(flag & _HAS_CAPITAL for flag in flags[first:stop])
    return Tag(first, stop, label) if has_capital or label == "person" else None


def _missed(reading: Reading, names: list[Tag], people: set[str]) -> Iterator[Tag]:
    """Words that the tagger passed over, though it takes them for a person's name elsewhere."""
    taken = {n for name in names for n in range(name.first, name.stop)}
    for index, form in enumerate(reading.words.forms):
        if form[0].isupper() and form.lower() in people and index not in taken:
            is_title = form.lower() in word_table("honorifics")
            if reading.roles[index] != "none" and not is_title and index + 1 not in taken:
                yield Tag(index, index + 1, "person")


def _with_title(reading: Reading, name: Tag, titles: dict[int, Tag]) -> Phrase:
    first, stop, kind = name
    if kind != "person":
        return Phrase(first, stop, "name", kind)
    suffix = stop + (reading.form(stop) == ",")
    if reading.form(suffix) in ("Jr", "Sr", "II", "III"):
        stop = suffix + 1
    title = _title_before(reading, first, titles)
    while (word := _word_before(reading, first)) is not None and _is_honorific(
        reading, word, title
    ):
        first = word
    title = _title_before(reading, first, titles) or title
    if title and title.first < first:
        return Phrase(first, stop, "name", kind, reading.text(title.first, first))
    word = _word_before(reading, first)
    if word is not None and reading.form(word).lower() in word_set("role_abbreviations"):
        return Phrase(first, stop, "name", kind, reading.text(word, first))
    return Phrase(first, stop, "name", kind)


def _word_before(reading: Reading, index: int) -> int | None:
    """The word before, over the stop of an abbreviation."""
    abbreviated = reading.form(index - 1) == "." and len(reading.form(index - 2)) <= 4
    word = index - 1 - abbreviated
    return word if word >= 0 and reading.paragraphs[word] == reading.paragraphs[index] else None


def _title_before(reading: Reading, first: int, titles: dict[int, Tag]) -> Tag | None:
    word = _word_before(reading, first)
    if word is None:
        return None
    title = titles.get(first) or titles.get(word + 1)
    if title and title.label != "title":  # a description straight before a name: "my uncle Tom"
        return title if word + 1 == first and reading.roles[word] != "object" else None
    return title


def _is_honorific(reading: Reading, index: int, title: Tag | None) -> bool:
    form = reading.form(index)
    gender = word_table("honorifics").get(form.lower())
    if not gender or not form[0].isupper():
        return False
    if reading.form(index + 1) == "." and form.lower() in ("miss", "sir", "lord", "lady", "aunt"):
        return False
    # The last word of a longer title is none: "Attorney General".
    return gender != "unknown" or not (
        title and title.first < index and reading.form(index - 1).istitle()
    )
