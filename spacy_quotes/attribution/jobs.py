"""The role and organization that a text gives each person."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..mentions.mention import Mention
from ..mentions.titles import is_title_noun
from ..tagging.reading import Reading, Tag

# What may stand between a role and its employer in one phrase, as the words joined by spaces.
_AFTER_ROLE = re.compile(r"(?:of|for|at|in|with|to|from|on)(?: the)?|,")
_AFTER_EMPLOYER = re.compile(r"(?:'(?: s)?|\.)?")
_DOUBTED = 0.02  # the chance that a word is in a job, below which no role runs on over it
_SURE = 0.8  # the chance that a description is the person, below which it gives no role
_LONGEST_JOIN = 3  # words
_BESIDE = 8  # words between a name and a job in its phrase


class Job(NamedTuple):
    description: str | None = None
    organization: str | None = None


class _Phrase(NamedTuple):
    """A role and an employer that stand together, or one of them."""

    first: int
    stop: int
    role: Tag | None
    employer: Tag | None


def find_jobs(candidates: Candidates) -> dict[Entity, Job]:
    """The tagger marks roles and employers, and points from each at the name of its holder."""
    reading = candidates.mentions.reading
    mention_at = {
        word: mention
        for mention in candidates.entity_of
        if mention.kind == "person" and mention.form != "pronoun"
        for word in (range(mention.first, mention.stop) if mention.name else [mention.head])
    }
    held = defaultdict(list)
    for phrase in _phrases(reading):
        holder = _holder(candidates, phrase, mention_at)
        # In a headline, any word looks like a title.
        if holder and not reading.in_headline(phrase.first):
            gap = max(holder.first - phrase.stop, phrase.first - holder.stop)
            if (entity := candidates.entity_of[holder]).is_being_introduced(holder):
                held[entity].append((not 0 <= gap <= _BESIDE, phrase))
    return {entity: _job(reading, phrases) for entity, phrases in held.items()}


def _holder(
    candidates: Candidates, phrase: _Phrase, mention_at: dict[int, Mention]
) -> Mention | None:
    reading = candidates.mentions.reading
    if phrase.role and (titled := mention_at.get(phrase.stop)) and titled.name:
        return titled
    votes = reading.votes("holder", phrase.first, phrase.stop)
    holder = next(filter(None, map(mention_at.get, votes)), None)
    if holder and holder.sentence == reading.sentences[phrase.first]:
        return holder
    # Across sentences the pointer only guesses, and the resolver has decided who "the mayor" is.
    own = mention_at.get(phrase.role.stop - 1) if phrase.role else None
    doubts = (candidates.chances or {}).get(own) if own else None
    return own if not doubts or doubts[0][1] >= _SURE else None


def _job(reading: Reading, held: list[tuple[bool, _Phrase]]) -> Job:
    """The first that stands beside the name, and is whole; a headline's is often cut short."""

    def rank(each: tuple[bool, _Phrase]) -> tuple[bool, ...]:
        is_far, phrase = each
        return is_far, not (phrase.role and phrase.employer), _is_in_heading(reading, phrase)

    held = sorted(held, key=rank)
    main = next((phrase for _, phrase in held if phrase.role), None)
    beside = (phrase for is_far, phrase in held if not is_far)
    employers = (each.employer for each in (main, *beside) if each and each.employer)
    employer = next(employers, None)
    return Job(
        _text(reading, *main[:2]) if main else None,
        _text(reading, *employer[:2]) if employer else None,
    )


def _phrases(reading: Reading) -> Iterator[_Phrase]:
    tags = _whole_tags(reading)
    while tags:
        tag = tags.pop(0)
        parts = [tag, tags.pop(0)] if tags and _are_joined(reading, tag, tags[0]) else [tag]
        if len(parts) == 1 and tag.label == "role":
            parts += _name_beside(reading, tag)
        kinds = {part.label: part for part in parts}
        yield _Phrase(min(parts).first, max(parts).stop, kinds.get("role"), kinds.get("employer"))


def _whole_tags(reading: Reading) -> list[Tag]:
    """No tag ends inside a name, and no role before the head of its phrase."""
    tags: list[Tag] = []
    for first, stop, label in reading.jobs:
        start, end = reading.name_at(first), reading.name_at(stop - 1)
        if label == "employer":
            first = start.first if start and start.label != "person" else first
            stop = end.stop if end and end.label != "person" else stop
            stop = _with_owned(reading, stop - (stop - first > 1 and reading.form(stop - 1) == "'"))
        else:
            while reading.roles[stop - 1] == "none" and _continues_role(reading, stop):
                stop += 1
        if (
            tags
            and tags[-1].label == label
            and first - tags[-1].stop <= _is_link(reading, first - 1)
        ):
            first = tags.pop().first
        if not tags or first >= tags[-1].stop:
            tags.append(Tag(first, stop, label))
    return tags


def _with_owned(reading: Reading, stop: int) -> int:
    """Where "Peru" ends in "Peru's National Zoo"."""
    owned = (
        reading.name_at(stop + 2) if reading.words.forms[stop : stop + 2] == ["'", "s"] else None
    )
    is_body = owned and owned.label != "person" and not is_title_noun(reading, owned.stop - 1)
    return owned.stop if owned and is_body else stop


def _continues_role(reading: Reading, index: int) -> bool:
    is_noun = reading.form(index).isalpha() and not _is_link(reading, index)
    return is_noun and not reading.name_at(index) and reading.chances["job"][index] > _DOUBTED


def _is_link(reading: Reading, index: int) -> bool:
    return reading.form(index) in ("of", "and", "for", "-", "&")


def _name_beside(reading: Reading, role: Tag) -> list[Tag]:
    """The organization or place that the role's own phrase names."""
    before = reading.form(role.first - 1)
    if len(before) > 1 and before.isupper() and not reading.name_at(role.first - 1):  # "UK"
        return [Tag(role.first - 1, role.first, "employer")]
    for step in range(_LONGEST_JOIN):
        for name in (reading.name_at(role.stop + step), reading.name_at(role.first - 1 - step)):
            is_body = name and name.label != "person"
            employer = (
                name and is_body and Tag(name.first, _with_owned(reading, name.stop), "employer")
            )
            if employer and _are_joined(reading, *sorted((role, employer))):
                return [employer] * (reading.form(role.stop) != "," or employer < role)
    return []


def _are_joined(reading: Reading, one: Tag, other: Tag) -> bool:
    if one.label == other.label or not 0 <= other.first - one.stop <= _LONGEST_JOIN:
        return False
    between = " ".join(reading.words.forms[one.stop : other.first])
    pattern = _AFTER_ROLE if one.label == "role" else _AFTER_EMPLOYER
    return reading.sentences[one.first] == reading.sentences[other.first] and bool(
        pattern.fullmatch(between)
    )


def _is_in_heading(reading: Reading, phrase: _Phrase) -> bool:
    return reading.paragraphs[phrase.first] == 0 < reading.paragraphs[-1]


def _text(reading: Reading, first: int, stop: int) -> str:
    """With the stop that ends "U.S." and the like."""
    return reading.text(first, stop + (reading.form(stop - 2) == "." == reading.form(stop)))
