"""Makes a mention of a range of words."""

from __future__ import annotations

from ..english.names import PRONOUN_GENDERS, noun_gender, parse_name
from ..english.words import word_set, word_table
from ..results.labels import Offsets
from ..tagging.reading import Reading
from .mention import Mention
from .phrases import Phrase
from .titles import is_honour

_ENDS_CORE = {
    *(",", "(", "—", "who", "whom", "whose", "which", "that"),
    *("of", "in", "with", "for", "from", "at"),
}


def make_mention(reading: Reading, phrase: Phrase, head: int | None = None) -> Mention:
    first, stop, form, kind, title = phrase
    head = stop - 1 if head is None else head
    word = reading.words.forms[head].lower()
    mention = Mention(
        *reading.offsets(first, stop),
        first,
        stop,
        head,
        reading.text(first, stop),
        form,
        kind,
        reading.roles[head],
        reading.sentences[first],
        reading.paragraphs[first],
        word,
        title=title,
        vocative=form != "pronoun" and bool(reading.chances["vocative"][head] > 0.5),
    )
    if form == "pronoun":
        mention.head_word = word_table("pronouns").get(word, word)
        mention.gender = PRONOUN_GENDERS.get(mention.head_word)
        mention.plural = mention.head_word in ("we", "they")
        mention.definite = True
    elif form == "name":
        # A corpus's mention of a person may run on past the name.
        has_suffix = word_table("name_parts").get(reading.form(head + 1).lower()) == "suffix"
        end = min(head + 1 + has_suffix, stop)
        text = reading.text(first, end) if kind == "person" else mention.text.partition(",")[0]
        mention.name = parse_name(text, kind == "person")
        mention.definite = True
        if kind == "person":
            is_family = word.endswith("s") and reading.form(first - 1).lower() == "the"
            mention.plural = is_family and bool(reading.chances["plural"][head] > 0.5)
            title_gender = noun_gender(title.rpartition(" ")[2].lower()) if title else None
            given = mention.name.gender if len(mention.name.words) > 1 else None
            mention.gender = mention.name.honorific_gender or title_gender or given
    else:
        determiner = word_table("determiners").get(reading.form(first).lower())
        possessed = "'" in reading.words.forms[first:head]
        if possessed or determiner:
            mention.definite = possessed or determiner == "definite"
        mention.plural = bool(reading.chances["plural"][head] > 0.5)
        mention.gender = noun_gender(word) if kind == "person" else None
    return mention


def mention_at(reading: Reading, offsets: Offsets, label: str = "") -> Mention:
    """A mention of any stretch of text. `label` gives its kind and form, as in "person name"."""
    first, stop = reading.word_range(*offsets)
    head = find_head(reading, first, stop)
    word = reading.words.forms[head]
    kind, _, form = label.partition(" ")
    if form not in ("name", "description", "pronoun"):
        kind, form = _guess_class(reading, head, word)
    mention = make_mention(reading, Phrase(first, stop, form, kind), head)
    mention.start, mention.end = offsets
    return mention


def find_head(reading: Reading, first: int, stop: int) -> int:
    """The first word with a role, but for a possessor, before any phrase that modifies it."""
    forms, roles = reading.words.forms, reading.roles
    ends = (n for n in range(first + 1, stop) if forms[n] in _ENDS_CORE)
    end = next((n for n in ends if not _is_in_modifier(reading, n, stop)), stop)
    name = reading.name_at(end - 1)
    if name and name.label == "person" and end - max(name.first, first) > 2:
        end -= is_honour(reading, end - 1)
    for index in (n for n in range(first, end) if not _is_in_modifier(reading, n, end)):
        in_name = index + 1 < end and forms[index].istitle() and forms[index + 1].istitle()
        in_name = in_name or (index + 2 < end and forms[index + 1] == "-")
        if roles[index] not in ("none", "possessor") and not in_name and forms[index][0].isalnum():
            return index
    words = [n for n in range(first, end) if forms[n][0].isalnum() and forms[n] != "s"]
    return words[-1] if words else end - 1


def _is_in_modifier(reading: Reading, index: int, stop: int) -> bool:
    """Whether the word is in a name that only modifies a noun: "the Bank of Wales economist"."""
    name = reading.name_at(index)
    if not name or name.label == "person" or name.stop >= stop:
        return False
    return reading.form(name.stop).removesuffix("s") in word_set("person_nouns")


def _guess_class(reading: Reading, head: int, word: str) -> tuple[str, str]:
    lower = word.lower()
    if lower in word_table("pronouns"):
        return "other" if word_table("pronouns")[lower] == "it" else "person", "pronoun"
    if name := reading.name_at(head):
        return name.label, "name"
    is_first = reading.starts_sentence(head)
    is_person = not word_set("person_nouns").isdisjoint((lower, lower.removesuffix("s")))
    is_proper = word != lower and not (is_first and word[0].isupper())
    is_proper = is_proper and not reading.in_headline(head)
    is_proper = is_proper and reading.form(head - 1).lower() != "the"  # "the Voice" may be anyone
    if is_proper and not is_person and reading.chances["plural"][head] < 0.5:
        return "organization", "name"
    if lower in word_set("organization_nouns"):
        return "organization", "description"
    return "person" if is_person or noun_gender(lower) else "other", "description"


def extent(reading: Reading, mention: Mention) -> int:
    """Where a description ends with its complements: "the mayor of Port Ellery"."""
    stop = mention.stop
    while (
        reading.form(stop) in ("of", "for", "at", "from", "with", "to") and stop - mention.stop < 10
    ):
        ends = range(stop + 1, min(stop + 9, len(reading.roles)))
        last = next((n for n in ends if reading.roles[n] not in ("none", "possessor")), None)
        if last is None or reading.roles[last] != "oblique":
            break
        if not all(form.isalnum() or form in "'-.&" for form in reading.words.forms[stop:last]):
            break
        is_affiliation = reading.name_at(last) and mention.kind == "person"
        if reading.form(stop) not in ("of", "for") and not is_affiliation:
            break
        stop = last + 1
    return stop
