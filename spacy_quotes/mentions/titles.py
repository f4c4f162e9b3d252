"""The honorifics and titles around a name."""

from __future__ import annotations

from itertools import combinations, product

from ..english.words import word_set, word_table
from ..tagging.reading import Reading, Tag

_NEAR = 8  # words from a role to its bearer


def short_titles(reading: Reading) -> set[str]:
    """Letters before a name, such as "DCP", that stand for a role of its bearer in the text."""
    forms, found = reading.words.forms, set[str]()
    people = [name for name in reading.names if name.label == "person"]
    led = {
        (forms[word], forms[stop - 1])
        for first, stop, _ in people
        for word in range(max(first - 1, 0), min(first + 1, stop - 1))
        if _is_initialism(forms[word])
    }
    roles = (tag for tag in reading.jobs + reading.descriptions if tag.label in ("role", "title"))
    for first, stop, _ in roles if led else ():
        initials = "".join(word[0] for word in forms[first:stop] if word.istitle())
        short = {initials[a:b] for a, b in combinations(range(len(initials) + 1), 2)}
        if stop - first == 1 or reading.form(first + 1) in ("for", "of"):
            short.add(forms[first])
        near = map(reading.name_at, range(first - _NEAR, stop + _NEAR))
        bearers = {forms[name.stop - 1] for name in near if name and forms[name.first] not in short}
        found.update(word for word, bearer in product(short, bearers) if (word, bearer) in led)
    return found


def with_title(
    reading: Reading, name: Tag, titles: dict[int, Tag], short: set[str]
) -> tuple[Tag, str | None]:
    """A name with its honorifics and suffix, and the title before it."""
    first, stop, kind = name
    if kind != "person":
        return Tag(first, stop, kind), None
    while stop - first > 1 and (reading.form(first) in short or _is_role(reading, first, stop)):
        first += 1 + (reading.form(first + 1) == "." and stop - first > 2)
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
        return Tag(first, stop, kind), reading.text(title.first, first)
    word = _word_before(reading, first)
    if word is not None and reading.form(word) in short:
        return Tag(first, stop, kind), reading.form(word)
    if word is not None and reading.form(word)[0].isupper() and is_title_noun(reading, word):
        if word + 1 < first and reading.form(word).lower() not in word_table("role_abbreviations"):
            return Tag(first, stop, kind), None
        return Tag(first, stop, kind), reading.text(word, first)
    return Tag(first, stop, kind), None


def _is_role(reading: Reading, first: int, stop: int) -> bool:
    """As in "Cllr Reed" and "Engineer Ann Reed", which the tagger may take for one name."""
    word, *rest = reading.words.forms[first:stop]
    if (word := word.lower()) in word_table("honorifics") or word in word_table("given_names"):
        return False
    is_before_full_name = len(rest) > 1 and all(map(str.istitle, rest[:2]))
    return word in word_table("role_abbreviations") or (
        is_before_full_name and word in word_set("person_nouns")
    )


def is_title_noun(reading: Reading, index: int) -> bool:
    word = reading.form(index).lower()
    is_person = word in word_set("person_nouns") or word.endswith(("man", "person"))
    return is_person or word in word_table("role_abbreviations") or word in word_set("title_nouns")


def is_honour(reading: Reading, index: int) -> bool:
    """Letters after a name, such as "MP" and "OBE"."""
    word, before = reading.form(index), reading.form(index - 1)
    is_suffix = word_table("name_parts").get(word.lower()) == "suffix"
    return _is_initialism(word) and not is_suffix and (before.istitle() or before == ",")


def _is_initialism(word: str) -> bool:
    return 1 < len(word) < 5 and word.isupper()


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
