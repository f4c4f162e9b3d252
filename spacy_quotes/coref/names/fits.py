"""How two forms stand to each other by their words alone. The network weighs each answer."""

from __future__ import annotations

from difflib import SequenceMatcher
from functools import lru_cache

from ...english.names import Name, acronyms, is_nickname, letters
from ...english.words import word_set, word_table
from ...mentions.mention import Mention
from .forms import EPITHET, NAME, NARRATOR, Form

# Fits of words that speak for one bearer, and then the others.
LIKENESSES = (
    *("same_words", "middle_name_added", "last_name_added", "words_within", "given_name_varies"),
    *("surname", "titled_surname", "given_name", "titled_given_name", "middle_name", "nickname"),
    *("spelt_alike", "acronym", "shortened_at_end", "shortened_at_start", "epithet_in_name"),
    "title_for_given_name",
)
FITS = (
    *LIKENESSES,
    *("other_given_name", "other_surname", "other_middle_name", "husbands_name", "overlap"),
    *("unrelated_full_names", "unrelated_given_name", "unrelated_short_name", "unrelated_titled"),
    *(
        "given_name_and_titled",
        "unrelated_given_names",
        "unrelated_short_names",
        "unrelated_bodies",
    ),
    *(
        "rank",
        "same_head",
        "epithets",
        "epithet_and_name",
        "narrator_and_name",
        "narrator_and_other",
    ),
    *("same_honorific", "one_honorific", "miss_and_mrs", "ms_and_other", "two_ranks"),
    *("rank_and_honorific", "other_honorific", "one_suffix", "bare_surname_of_woman"),
    *("rare_words_shared", "given_name_belies_honorific", "two_given_names"),
)
BARRED = "barred"  # no evidence outweighs it
BEFORE_GIVEN_NAMES = ("miss", "sir", "lady", "lord", "aunt", "uncle", "master", "cousin")


def fits(one: Form, other: Form) -> tuple[str, ...]:
    if one.sort != NAME or other.sort != NAME:
        return (_epithet_fit(*sorted((one, other), key=lambda form: form.sort)),)
    found = _name_fits(*sorted((one.name, other.name), key=_length), one.kind == "person")
    uses = one.mentions[:1] + other.mentions[:1]
    if found[0] == "other_given_name" and any(map(opens_with_title, uses)):
        return "title_for_given_name", *found[1:]
    if found[0] == "other_given_name" and _are_relatives(one, other):
        return *found, "two_given_names"
    if found[0] == "shortened_at_end" and one.mentions and other.mentions:
        # A name is shortened after it is given, or in a headline: "Acme" is not "Acme Union".
        short, long = (f.mentions[0] for f in sorted((one, other), key=lambda f: _length(f.name)))
        if short.index < long.index and (short.paragraph or not long.paragraph):
            return "overlap", *found[1:]
    return found


def _are_relatives(one: Form, other: Form) -> bool:
    """The narration has both "Ann Reed" and "Kate Reed". "Loo" may still be short for "Louisa"."""
    are_narrated = all(any(m.quote is None for m in form.mentions) for form in (one, other))
    given, other_given = one.name.words[0], other.name.words[0]
    is_unlike = (
        given[0] != other_given[0] and SequenceMatcher(None, given, other_given).ratio() < 0.7
    )
    return are_narrated and is_unlike


def opens_with_title(use: Mention) -> bool:
    """The tagger may take "Coach Reed" or "MP Reed" for a full name."""
    word, text = use.name.words[0] if use.name else "", use.text
    is_initialism = text[:3].strip().isupper() and text[1:2].isalpha() and not text.isupper()
    is_noun = word in word_set("person_nouns") or word in ("old", "young", "little", "poor", "dear")
    return is_initialism or (is_noun and word not in word_table("given_names"))


def _length(name: Name) -> int:
    return len(name.words)


def _epithet_fit(one: Form, other: Form) -> str:
    """The two are in the order of their sorts."""
    if other.sort == NARRATOR:
        return "narrator_and_name" if one.sort == NAME else "narrator_and_other"
    head = one.name.words[-1]
    if other.sort == EPITHET:
        return "same_head" if head == other.name.words[-1] else "epithets"
    if head in other.name.words:
        return "epithet_in_name"
    return "rank" if head in other.ranks else "epithet_and_name"


@lru_cache(maxsize=20_000)
def _name_fits(short: Name, long: Name, are_people: bool) -> tuple[str, ...]:
    if not are_people:
        found = [_organization_fit(short, long)]
    else:
        fit = _full_fit if len(short.words) > 1 else _short_fit
        found = [fit(short, long), *_title_fits(short, long)]
    shared = set(short.words).intersection(long.words) - word_set("organization_nouns")
    if any(word not in word_table("given_names") for word in shared):
        found.append("rare_words_shared")
    return tuple(found)


def _organization_fit(short: Name, long: Name) -> str:
    size = len(short.words)
    if short.words == long.words:
        return "same_words"
    if letters(short) in acronyms(long):
        return "acronym"
    if short.words == long.words[:size]:
        return "shortened_at_end"
    if short.words == long.words[-size:]:
        return "shortened_at_start"
    if set(short.words) <= set(long.words):
        return "words_within"
    return "unrelated_bodies" if set(short.words).isdisjoint(long.words) else "overlap"


def _full_fit(short: Name, long: Name) -> str:
    (given, *middle, last), (other_given, *other_middle, other_last) = short.words, long.words
    if set(short.words) == set(long.words):
        return "same_words"
    if set(short.words) <= set(long.words):
        if given != other_given:
            return "words_within"
        return "middle_name_added" if last == other_last else "last_name_added"
    if last == other_last:
        if middle and other_middle and middle[0][0] != other_middle[0][0]:
            return "other_middle_name"
        if given.startswith(other_given) or other_given.startswith(given):
            return "given_name_varies"
        if is_nickname(given, other_given) or _are_spelt_alike(given, other_given):
            return "given_name_varies"
        return "husbands_name" if _is_husbands(short) or _is_husbands(long) else "other_given_name"
    if given == other_given:
        return "spelt_alike" if _are_spelt_alike(last, other_last) else "other_surname"
    return "unrelated_full_names" if set(short.words).isdisjoint(long.words) else "overlap"


def _short_fit(short: Name, long: Name) -> str:
    word, given_names = short.words[0], word_table("given_names")
    if short.words == long.words:
        return "same_words"
    if word == long.words[-1]:
        return "titled_surname" if short.honorific else "surname"
    if word in long.words and _is_husbands(long):
        return "husbands_name"
    if word == long.words[0]:
        is_plain = not short.honorific or short.honorific in BEFORE_GIVEN_NAMES
        return "given_name" if is_plain else "titled_given_name"
    if word in long.words:
        return "middle_name"
    if is_nickname(word, long.words[0]):
        return "nickname"
    if _are_spelt_alike(word, long.words[0]) or _are_spelt_alike(word, long.words[-1]):
        return "spelt_alike"
    if len(long.words) > 1:
        if short.honorific:
            return "unrelated_titled"
        return "unrelated_given_name" if word in given_names else "unrelated_short_name"
    if short.honorific and long.honorific:
        return "unrelated_titled"
    givens = sum(not name.honorific and name.words[0] in given_names for name in (short, long))
    if givens == 1 and (short.honorific or long.honorific):
        return "given_name_and_titled"
    return "unrelated_given_names" if givens == 2 else "unrelated_short_names"


def _title_fits(short: Name, long: Name) -> list[str]:
    genders, found = {short.honorific_gender, long.honorific_gender}, []
    honorifics, suffixes = {short.honorific, long.honorific}, {short.suffix, long.suffix}
    if {"male", "female"} <= genders or len(suffixes - {""}) > 1:
        return [BARRED]
    if len(suffixes) > 1:
        if "jr" in suffixes and len(short.words) > 1:
            return [BARRED]
        found.append("one_suffix")
    for one, other in ((short, long), (long, short)):
        if len(one.words) > 1 and {one.gender, other.honorific_gender} == {"male", "female"}:
            found.append("given_name_belies_honorific")
        is_surname = one.words == other.words[-1:] and one.words[0] not in word_table("given_names")
        if is_surname and not one.honorific and other.honorific in ("mrs", "miss", "lady"):
            found.append("bare_surname_of_woman")
    if "" in honorifics:
        return found + ["one_honorific"] * (len(honorifics) > 1)
    if len(honorifics) == 1:
        return [*found, "same_honorific"]
    if honorifics == {"miss", "mrs"}:
        return [*found, "miss_and_mrs"]
    if None in genders:
        return [*found, "rank_and_honorific" if len(genders) > 1 else "two_ranks"]
    return [*found, "ms_and_other" if "ms" in honorifics else "other_honorific"]


def _is_husbands(name: Name) -> bool:
    """ "Mrs. John Reed"."""
    return name.honorific == "mrs" and word_table("given_names").get(name.words[0]) == "male"


def _are_spelt_alike(one: str, other: str) -> bool:
    """A clipped name, a pet form or a slip of the pen."""
    short, long = sorted((one, other), key=len)
    stem = short.rstrip("iey") if len(short) > 4 else short
    if len(stem) > 2 and (long.startswith(stem) or long.endswith(short)):
        return True
    return len(short) > 3 and one[0] == other[0] and SequenceMatcher(None, one, other).ratio() > 0.8
