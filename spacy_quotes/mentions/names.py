"""The tagger's names, mended and made consistent over the text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..detection.transcripts import find_turns
from ..english.names import parse_name
from ..english.semantics import is_common_word
from ..english.words import word_table
from ..results.cast import Character
from ..tagging.reading import Reading, Tag
from ..tagging.words import CLOSE, OPEN
from .titles import is_honour, is_title_noun

_ABBREVIATED = ("mlle", "capt", "prof", "cmdr", "insp")
_LONGEST_NAME = 12  # words
_NICKNAME = re.compile(rf"(\. )?{OPEN}( \w+){{1,3}} {CLOSE}")
_MANY_NAMES = 8  # in a text with so many, a real character would be named more than once


def find_names(
    reading: Reading, cast: list[Character], entities: Iterable[Tag], sources: set[int]
) -> list[Tag]:
    names = [name for tag in reading.names if (name := _tidy(reading, tag))]
    for first, stop in {turn.source for turn in find_turns(reading)}:
        if not reading.name_at(stop - 1):  # a label such as "Speaker 2:" works as a name
            names.append(Tag(first, stop, "person"))
    names = [_without_honours(reading, name) for name in _joined(reading, sorted(names))]
    taken = {n for name in names for n in range(name.first, name.stop)}
    names += [tag for tag in entities if taken.isdisjoint(range(tag.first, tag.stop))]
    texts = [reading.text(name.first, name.stop).lower() for name in names]
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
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
    kinds = {text: max(counts.items(), key=lambda vote: vote[1]) for text, counts in votes.items()}
    names = [name._replace(label=kinds[text][0]) for name, text in zip(names, texts, strict=True)]
    people = {text for text, (kind, count) in kinds.items() if kind == "person" and count > 1}
    missed = list(_missed(reading, names, people))
    if sum(name.label == "person" for name in names) >= _MANY_NAMES:
        unsupported = (n for n, text in zip(names, texts, strict=True) if kinds[text][1] == 1)
        false = {n for n in unsupported if n.first not in sources and _is_plain_word(reading, n)}
        names = [name for name in names if name not in false]
    return [name for name in names if name.label != "other"] + missed


def _is_plain_word(reading: Reading, name: Tag) -> bool:
    """As in "Thrift was needed": a common word, which has its capital for opening a sentence."""
    word = reading.form(name.first).lower()
    opens = reading.starts_sentence(name.first) or reading.form(name.first - 1) == OPEN
    if not opens or name.label != "person" or name.stop - name.first > 1:
        return False
    is_for_people = word in word_table("given_names") or is_title_noun(reading, name.first)
    return not is_for_people and is_common_word(word)


def _tidy(reading: Reading, tag: Tag) -> Tag | None:
    first, stop, label = tag
    forms = reading.words.forms
    dashes = (
        n for n in range(first, stop) if forms[n] in "—-" and not _is_joined_by_hyphen(reading, n)
    )
    stop = next(dashes, stop)
    if label == "organization":  # "the federal Harbour Board"
        first = next((n for n in range(first, stop) if not forms[n].islower()), first)
    while first < stop and not forms[first][0].isalnum():
        first += 1
    while first < stop and (not forms[stop - 1][0].isalnum() or forms[stop - 1] == "s"):
        stop -= 1
    while (
        first < stop and _is_joined_by_hyphen(reading, stop) and _continues_name(reading, stop + 1)
    ):
        stop += 2
    if not 0 < stop - first <= _LONGEST_NAME or forms[stop - 1].lower() in word_table("pronouns"):
        return None
    word = forms[first].lower()
    is_title = stop - first == 1 and label == "person" and word in word_table("honorifics")
    if is_title and reading.form(stop) == "." and (len(word) < 4 or word in _ABBREVIATED):
        return None
    has_capital = any(form != form.lower() for form in forms[first:stop])  # "eBay" too
    return Tag(first, stop, label) if has_capital or label == "person" else None


def _is_joined_by_hyphen(reading: Reading, index: int) -> bool:
    words = reading.words
    if reading.form(index) != "-" or not reading.form(index + 1).isalpha() or index == 0:
        return False
    return (
        words.ends[index - 1] == words.starts[index]
        and words.ends[index] == words.starts[index + 1]
    )


def _continues_name(reading: Reading, index: int) -> bool:
    """ "Holt-Reed" and "Lee Min-ho" go on over the hyphen, and "Lee-backed" does not."""
    word, syllable = reading.form(index), reading.form(index - 2)
    is_syllable = max(len(word), len(syllable)) <= 5 and reading.form(index - 3).istitle()
    return word.istitle() or (is_syllable and not word.endswith(("ed", "like", "era", "style")))


def _without_honours(reading: Reading, name: Tag) -> Tag:
    first, stop, label = name
    while label == "person" and stop - first > 2 and is_honour(reading, stop - 1):
        stop -= 1 + (reading.form(stop - 2) == ",")
    return Tag(first, stop, label)


def _joined(reading: Reading, names: list[Tag]) -> list[Tag]:
    """Mends names that the tagger split: after a given name or initial, or around a nickname."""
    joined: list[Tag] = []
    for name in names:
        if joined and _goes_on(reading, joined[-1], name):
            last = joined.pop()
            name = name._replace(first=last.first, stop=max(name.stop, last.stop))
        joined.append(name)
    return joined


def _goes_on(reading: Reading, one: Tag, other: Tag) -> bool:
    if other.first < one.stop:
        return True
    is_near = reading.paragraphs[one.first] == reading.paragraphs[other.first]
    is_near = is_near and other.stop - one.first <= _LONGEST_NAME
    if not (is_near and one.label == other.label == "person"):
        return False
    between = " ".join(reading.words.forms[one.stop : other.first])
    if between in ("", "."):
        return (
            len(reading.form(one.stop - 1)) == 1
            if between
            else reading.roles[one.stop - 1] == "none"
        )
    if between in (OPEN, f". {OPEN}"):  # a nickname, if more of the name follows it
        rest = reading.name_at(other.stop + 1) if reading.form(other.stop) == CLOSE else None
        is_closed = rest is not None and not reading.starts_sentence(rest.first)
        return is_closed or CLOSE in reading.words.forms[other.first : other.stop]
    is_open = OPEN in reading.words.forms[one.first : one.stop]
    return between == CLOSE if is_open else bool(_NICKNAME.fullmatch(between))


def _missed(reading: Reading, names: list[Tag], people: set[str]) -> Iterator[Tag]:
    """Words that the tagger passed over, though it takes them for a person's name elsewhere."""
    taken = {n for name in names for n in range(name.first, name.stop)}
    for index, form in enumerate(reading.words.forms):
        if form[0].isupper() and form.lower() in people and index not in taken:
            is_title = form.lower() in word_table("honorifics")
            if reading.roles[index] != "none" and not is_title and index + 1 not in taken:
                yield Tag(index, index + 1, "person")
