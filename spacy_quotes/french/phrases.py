"""Where the mentions are: noun phrases, names, pronouns, clitics and possessives."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ..results.labels import Offsets
from .parse import NOUNS, Parse
from .words import pronoun_use, traits

PARTICLES = ("de", "d'", "du", "des", "la", "le", "l'")
_OF = ("de", "d'", "en", "sans")
_BEFORE_NOUN = 6  # words at most
_CLITICS = ("je", "j'", "tu", "il", "ils", "on", "ne", "n'", "me", "te", "se")
_IDIOMS = re.compile(r"\b(?:y (?:en )?(?:a|avait|eut|eût|aura|aurait|ait)|s' agi\w+)\b")


def find_phrases(parse: Parse) -> list[Offsets]:
    """In characters. A noun phrase ends with its name or adjectives, before any complement."""
    nominals = list(_nominals(parse))
    inside = {n for _, head, stop in nominals for n in range(head, stop)}
    ranges = [(first, stop) for first, _, stop in nominals]
    ranges += [(one[0], other[1]) for one, other in pairwise(ranges) if _joins(parse, one, other)]
    ranges += [(n, n + 1) for n in range(len(parse.words)) if n not in inside and _refers(parse, n)]
    return sorted({(parse.words[first].start, parse.words[stop - 1].end) for first, stop in ranges})


def name_end(parse: Parse, head: int, limit: int) -> int | None:
    """Where the name ends that a head starts, if it does: "madame la duchesse de Guise"."""
    takes_particle = parse.form(head) in traits("titles") or parse.is_proper(head)
    stop = head + 1 if takes_particle and parse.form(head) not in traits("titles") else None
    for index in range(head + 1, limit):
        form = parse.form(index)
        if "\n\n" in parse.gap(index):
            break
        if form in traits("titles") and stop is None:
            takes_particle = True
        elif form in PARTICLES and takes_particle:
            if parse.form(index - 2) in PARTICLES and parse.form(index - 1) in PARTICLES:
                break
        elif parse.is_proper(index) and form not in traits("pronouns"):
            stop, takes_particle = index + 1, True
        else:
            break
    return stop


def _nominals(parse: Parse) -> Iterator[tuple[int, int, int]]:
    """The first word, the head and the stop of each."""
    words, stop = parse.words, 0
    for head in range(len(words)):
        if head < stop or not _is_noun(parse, head):
            continue
        first = _start(parse, head, max(stop, head - _BEFORE_NOUN))
        # Without a determiner, a common noun refers to nothing: "en effet", "une robe de soie".
        if first == head and not (parse.is_proper(head) or _is_address(parse, head)):
            continue
        if end := name_end(parse, head, len(words)):
            yield first, head, (stop := end)
        else:
            stop = head + 1
            while stop < len(words) and _qualifies(parse, stop, head):
                stop += 1
            yield first, head, stop


def _is_address(parse: Parse, index: int) -> bool:
    """ "Madame" and "maman" need no determiner, but in "une voix de femme" no woman is meant."""
    form = parse.form(index)
    return form in traits("titles") or (form in traits("kin") and parse.form(index - 1) not in _OF)


def _is_noun(parse: Parse, index: int) -> bool:
    word, token = parse.words[index], parse.words[index].token
    if not word.text[0].isalpha() or word.enclitic or token.dep_ == "fixed":
        return False
    if word.form in traits("pronouns") or word.form in traits("determiners"):
        return word.form in ("son", "ton") and parse.form(index - 1) in traits("determiners")
    if _is_address(parse, index) or parse.is_proper(index):
        return True
    if token.pos_ == "ADJ":  # "la petite"
        return token.dep_ != "amod" and any(child.dep_ == "det" for child in token.lefts)
    return token.pos_ in NOUNS


def _start(parse: Parse, head: int, earliest: int) -> int:
    """At the determiner or the number, which adjectives may follow."""
    first = head
    for index in reversed(range(earliest, head)):
        word = parse.words[index]
        if _is_object(parse, index):
            break
        if word.form in traits("determiners") or word.token.pos_ == "DET":
            return index
        if word.token.pos_ == "NUM":
            first = index
        elif word.token.pos_ not in ("ADJ", "ADV") and word.token.dep_ != "amod":
            break
    return first


def _qualifies(parse: Parse, index: int, head: int) -> bool:
    token = parse.words[index].token
    return token.pos_ == "ADJ" and token.dep_ == "amod" and token.head == parse.words[head].token


def _joins(parse: Parse, one: Offsets, other: Offsets) -> bool:
    """ "Marie et Paul" is a mention besides its two parts."""
    if one[1] + 1 != other[0] or parse.form(one[1]) != "et":
        return False
    left = {word.token for word in parse.words[slice(*one)]}
    return any(w.token.dep_ == "conj" and w.token.head in left for w in parse.words[slice(*other)])


def _refers(parse: Parse, index: int) -> bool:
    """Whether a word is a pronoun or possessive that stands for something."""
    word, use = parse.words[index], pronoun_use(parse.form(index))
    if word.form not in traits("pronouns") or use == "vague":
        return False
    if word.form == "il":
        return not _is_impersonal(parse, index)
    if word.form == "y":
        return not _IDIOMS.match(" ".join(parse.form(index + n) for n in range(3)))
    if use == "relative":
        return word.form == "dont" or word.shows("PronType") == "Rel"
    if use == "object":
        return _is_object(parse, index)
    return use != "total" or word.token.pos_ == "PRON"


def _is_object(parse: Parse, index: int) -> bool:
    """The parser often takes "la" for an article in "il la suit", where none can stand."""
    word = parse.words[index]
    if pronoun_use(word.form) != "object":
        return False
    follows_clitic = parse.form(index - 1) in _CLITICS and not parse.words[index - 1].enclitic
    return word.enclitic or follows_clitic or word.token.pos_ == "PRON"


def _is_impersonal(parse: Parse, index: int) -> bool:
    """The parser takes many a "dit-il" and "il était" for impersonal, so the verb decides."""
    word, verb = parse.words[index], parse.words[index].token.head
    ahead = (parse.form(index + n) for n in range(1, 6))
    after = " ".join(form for form in ahead if form not in ("ne", "n'"))
    if word.enclitic:
        after = " ".join(f for n in (3, 2, 1) if (f := parse.form(index - n)) != "t")
    if (_IDIOMS.search if word.enclitic else _IDIOMS.match)(after):
        return True
    (when,) = traits("impersonal_verbs").get(verb.lower_, (None,))
    nearest = after.split()[-1:] if word.enclitic else after.split()[:1]
    if when == "always" or traits("impersonal_verbs").get("".join(nearest)) == ("always",):
        return True
    has_clause = any(parse.form(index + n) in ("que", "qu'", "de", "d'") for n in range(2, 6))
    if verb.pos_ == "ADJ":  # "il est vrai que", but "il est content que"
        return has_clause and word.token.dep_.startswith("expl")
    return has_clause and when == "clause"
