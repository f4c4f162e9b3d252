"""The tagger's names, mended and made consistent over the text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..detection.transcripts import find_turns
from ..english.names import nicknames, parse_name
from ..english.semantics import is_common_word
from ..english.words import word_table
from ..results.cast import Character
from ..tagging.reading import Reading, Tag
from ..tagging.words import CLOSE, OPEN
from .titles import is_title_noun

_LONGEST_NAME = 12  # words
_MANY_NAMES = 8  # in a text with so many, a real character would be named more than once


def find_names(
    reading: Reading, cast: list[Character], entities: Iterable[Tag], sources: dict[int, int]
) -> list[Tag]:
    names = _joined(reading, [name for tag in reading.names if (name := _tidy(reading, tag))])
    names = [name for tag in names if (name := _tidy(reading, tag))]  # a join may add "MP"
    names = _with_whole_sources(reading, names, sources)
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


def _with_whole_sources(reading: Reading, names: list[Tag], sources: dict[int, int]) -> list[Tag]:
    """A source that is capitalised throughout and names no person is one organization's name."""
    people = {n for name in names if name.label == "person" for n in range(name.first, name.stop)}
    named = {n for name in names for n in range(name.first, name.stop)}
    whole, labels = [], {turn.source for turn in find_turns(reading)}
    for last, first in sources.items():
        if (first, last + 1) in labels and last not in named:
            whole.append(Tag(first, last + 1, "person"))  # "Speaker 2:" works as a name
            continue
        while first < last and (reading.form(first) == "The" or reading.form(first).islower()):
            first += 1
        words, span = reading.words.forms[first : last + 1], range(first, last + 1)
        is_proper = all(
            w[0].isupper() or word_table("name_parts").get(w) == "linking" for w in words
        )
        if (
            not words[-1][0].isupper()
            or not is_proper
            or not people.isdisjoint(span)
            or reading.in_headline(last)
        ):
            continue
        if last in named:
            whole.append(Tag(first, last + 1, "organization"))
    replaced = {n for name in whole for n in range(name.first, name.stop)}
    return sorted(whole + [n for n in names if replaced.isdisjoint(range(n.first, n.stop))])


def _tidy(reading: Reading, tag: Tag) -> Tag | None:
    first, stop, label = tag
    forms = reading.words.forms
    dashes = (
        n for n in range(first, stop) if forms[n] in "—-" and not _is_joined_by_hyphen(reading, n)
    )
    stop = next(dashes, stop)
    if stop - first > 1 and _is_adverb(reading, first):
        first += 1
    if label == "person" and _is_missed_given_name(reading, first - 1):
        first -= 1
    while label == "person" and _is_initial(reading, first - 2):
        first -= 2
    while label == "person" and stop - first > 2 and _is_honour(reading, stop - 1):
        stop -= 1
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
    is_abbreviation = stop - first == 1 and reading.form(stop) == "." and len(forms[first]) < 4
    if is_abbreviation and label == "person" and forms[first].lower() in word_table("honorifics"):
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


def _is_honour(reading: Reading, index: int) -> bool:
    """Letters after a name, such as "MP" and "OBE"."""
    word = reading.form(index)
    is_suffix = word_table("name_parts").get(word.lower()) == "suffix"
    return (
        1 < len(word) < 5 and word.isupper() and reading.form(index - 1).istitle() and not is_suffix
    )


def _is_initial(reading: Reading, index: int) -> bool:
    """Not the last letter of "U.S.", nor a sentence's last word."""
    word, before = reading.form(index), reading.form(index - 1)
    if len(word) != 1 or not word.isupper() or word == "I" or reading.form(index + 1) != ".":
        return False
    return before != "." and reading.sentences[index] == reading.sentences[index + 2]


def _is_missed_given_name(reading: Reading, index: int) -> bool:
    """The encoder sees no accents, and few nicknames, so it can miss what those give away."""
    word, lower = reading.form(index), reading.form(index).lower()
    if not word.istitle() or reading.name_at(index):
        return False
    is_short_form = lower in nicknames() and lower not in word_table("honorifics")
    is_given = not word.isascii() or (is_short_form and not is_common_word(lower))
    return is_given and reading.paragraphs[index] == reading.paragraphs[index + 1]


def _is_adverb(reading: Reading, index: int) -> bool:
    """At the start of a sentence, where it looks like a given name."""
    word = reading.form(index).lower()
    is_first = reading.starts_sentence(index)
    return (
        is_first and len(word) > 6 and word.endswith("ly") and word not in word_table("given_names")
    )


def _joined(reading: Reading, names: list[Tag]) -> list[Tag]:
    """Mends names that the tagger split, as at a nickname, and drops titles taken for names."""
    joined: list[Tag] = []
    for name in names:
        last = joined[-1] if joined else None
        if last and name.first < last.stop:
            name = joined.pop()._replace(stop=max(name.stop, last.stop))
        elif (
            last
            and last.label == name.label == "organization"
            and _is_one_body(reading, last, name)
        ):
            name = name._replace(first=joined.pop().first)
        elif (
            last
            and name.label == "person"
            and reading.paragraphs[last.first] == reading.paragraphs[name.first]
        ):
            between = reading.words.forms[last.stop : name.first]
            is_initial = between == ["."] and len(reading.form(last.stop - 1)) == 1
            has_close = CLOSE in reading.words.forms[name.first : name.stop]
            is_nickname = has_close and between in ([OPEN], [".", OPEN])
            if last.label != "person":
                if not between and is_title_noun(reading, last.stop - 1):
                    joined.pop()
            elif (
                is_initial
                or is_nickname
                or (not between and reading.roles[last.stop - 1] == "none")
            ):
                name = name._replace(first=joined.pop().first)
            elif (
                between[-1:] == [OPEN]
                and len(between) <= 2
                and reading.form(name.stop) == CLOSE
                and reading.name_at(name.stop + 1)
            ):
                continue
            elif OPEN in between[:2] and between[-1] == CLOSE and len(between) <= 5:
                name = name._replace(first=joined.pop().first)
        joined.append(name)
    return joined


def _is_one_body(reading: Reading, owner: Tag, owned: Tag) -> bool:
    """As in "County Sheriff's Office", where the owner is a title and no organization."""
    is_possessive = reading.words.forms[owner.stop : owned.first] == ["'", "s"]
    return is_possessive and is_title_noun(reading, owner.stop - 1)


def _missed(reading: Reading, names: list[Tag], people: set[str]) -> Iterator[Tag]:
    """Words that the tagger passed over, though it takes them for a person's name elsewhere."""
    taken = {n for name in names for n in range(name.first, name.stop)}
    for index, form in enumerate(reading.words.forms):
        if form[0].isupper() and form.lower() in people and index not in taken:
            is_title = form.lower() in word_table("honorifics")
            if reading.roles[index] != "none" and not is_title and index + 1 not in taken:
                yield Tag(index, index + 1, "person")
