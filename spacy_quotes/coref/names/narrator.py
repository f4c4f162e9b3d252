"""The first-person narrator, or the several narrators of a book whose chapters take turns."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise

from spacy.lang.en.lex_attrs import like_num

from ...english.names import Name
from ...mentions.mention import Mention, Mentions

_NUMERAL = re.compile(r"[IVXLC]+")
_AFTER_TELLER = re.compile(r"(?:(?:'s?)?P\.?O\.?V[.:]*)?", re.IGNORECASE)  # "Ann's POV"
_INTRODUCTIONS = ("name is", "name was", "name ' s", "call me", "called me", "am called", "i am")
_OWN_WORD = ("my name is", "my name was", "call me", "i am called")
_LONGEST_HEADING = 7  # words
_NARRATED_SHARE = 0.02  # a narrator's own name is hardly ever in the narration


def is_narrator(mention: Mention) -> bool:
    return mention.pronoun == "i" and mention.quote is None


def is_introduced(
    mentions: Mentions, mention: Mention, phrases: tuple[str, ...] = _INTRODUCTIONS
) -> bool:
    """As in "my name is Ann", "call me Ann" and "I, Ann"."""
    if not mention.name or mention.role == "possessor":
        return False
    before = " ".join(mentions.reading.words.forms[max(mention.first - 3, 0) : mention.first])
    is_renamed = before.endswith("I ,") and mention.role == "appositive"
    return is_renamed or before.lower().endswith(phrases)


def introduced_name(mentions: Mentions) -> Name | None:
    """The name that the narration gives as its teller's own."""
    narrated = (m for m in mentions.all if m.quote is None and m.kind == "person")
    return next((m.name for m in narrated if is_introduced(mentions, m, _OWN_WORD)), None)


def narrations(mentions: Mentions) -> dict[Name | None, list[Mention]]:
    """Each "I" of the narration, by the name that heads its chapter if narrators change so."""
    headings = [mention for mention in mentions.all if _heads_chapter(mentions, mention)]
    voices: dict[Name | None, list[Mention]] = defaultdict(list)
    for start, stop in pairwise([0, *(heading.index + 1 for heading in headings), None]):
        name = mentions.all[start - 1].name if start else None
        narrated = [mention for mention in mentions.all[start:stop] if mention.quote is None]
        if own := list(filter(is_narrator, narrated)):
            named = ((m, m.name) for m in narrated if m.name and m.index + 1 != stop)
            uses = [m for m, other in named if name and name.words[0] in other.words]
            acts = sum(mention.role == "subject" for mention in uses) > 1
            voices[None if acts or len(uses) > _NARRATED_SHARE * len(own) else name] += own
    headed = [len(own) for name, own in voices.items() if name]
    if len(headed) > 1 and sum(headed) > len(voices.get(None, ())):
        return voices
    return {None: list(filter(is_narrator, mentions.all))} if voices else {}


def _heads_chapter(mentions: Mentions, mention: Mention) -> bool:
    """A name that is a paragraph by itself, or follows no more than "Chapter 2" or "Two:"."""
    if not mention.name or mention.kind != "person" or mention.quote is not None:
        return False
    if _NUMERAL.fullmatch(mention.text):
        return False
    paragraphs, forms = mentions.reading.paragraphs, mentions.reading.words.forms
    end = min(bisect_right(paragraphs, mention.paragraph), mention.stop + _LONGEST_HEADING)
    if not _AFTER_TELLER.fullmatch("".join(forms[mention.stop : end])):
        return False
    before = forms[bisect_left(paragraphs, mention.paragraph) : mention.first]
    is_numbered = len(before) > 1 and (
        before[0].lower() in ("chapter", "part") or (like_num(before[0]) and len(before) == 2)
    )
    return len(before) < _LONGEST_HEADING and (is_numbered or not any(map(str.isalpha, before)))
