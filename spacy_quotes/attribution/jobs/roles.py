"""The phrases that may be a person's role, and what speaks for each."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...candidates.entities import Entity
from ...detection.choosing import Features
from ...english.words import word_set, word_table
from ...mentions.mention import Mention
from ...mentions.titles import is_title_noun
from ...tagging.reading import Reading, Tag
from .context import Context, around, gap, nearest, pattern

_LINKS = ("of", "and", "for", "-", "&", ",")
_DOUBTED = 0.02  # the chance that a word is in a job, below which no role runs on over it
_MOST_MENTIONS = 30  # of one person


def role_options(context: Context, entity: Entity) -> dict[Tag | None, Features]:
    """The tagger's roles near the person, and their titles and descriptions that it passed over."""
    reading, speaks = context.reading, context.speaks(entity)
    own = [m for m in entity.mentions[:_MOST_MENTIONS] if entity.is_being_introduced(m)]
    tagged = {tag for mention in own for tag in _tagged(reading, mention.first)}
    stated = {tag for mention in own for tag in _stated(reading, mention)}
    sentences = {mention.sentence for mention in own}
    options: dict[Tag | None, Features] = {None: {"none": 1.0, "none, speaks": speaks}}
    for role in sorted(tagged | {tag for tag in stated if all(gap(tag, t) >= 0 for t in tagged)}):
        votes = context.votes(role, entity)
        if votes["tagger: votes"] or reading.sentences[role.first] in sentences:
            place = {"tagger: tagged": role in tagged, "order": math.log(len(options))}
            options[role] = votes | place | _of_words(context, role) | _of_ties(context, own, role)
    return options


def _tagged(reading: Reading, word: int) -> list[Tag]:
    """No role ends before the head of its phrase, and two that only a link parts are one."""
    roles: list[Tag] = []
    for first, stop, label in around(reading.jobs, word):
        if label == "role":
            while reading.roles[stop - 1] == "none" and _continues(reading, stop):
                stop += 1
            if _is_loose(reading, stop - 1) and (name := reading.name_at(stop)):  # "head of the"
                stop = name.stop
            while stop - first > 1 and _is_loose(reading, stop - 1):
                stop -= 1
            if roles and first - roles[-1].stop <= (reading.form(first - 1) in _LINKS):
                first = roles.pop().first
            roles.append(Tag(first, stop, label))
    return roles


def _is_loose(reading: Reading, word: int) -> bool:
    return reading.form(word) in _LINKS or reading.form(word) in word_set("function_words")


def _continues(reading: Reading, word: int) -> bool:
    is_noun = reading.form(word).isalpha() and reading.form(word) not in _LINKS
    return is_noun and not reading.name_at(word) and reading.chances["job"][word] > _DOUBTED


def _stated(reading: Reading, mention: Mention) -> Iterator[Tag]:
    """A description, title or rank, without the determiner, owner or body that it starts with."""
    first, stop = mention.first, mention.stop
    if mention.title:
        first, stop = reading.word_range(
            max(mention.start - len(mention.title) - 1, 0), mention.start - 1
        )
    elif mention.name and mention.name.honorific and not mention.name.honorific_gender:
        stop = first + 1
    elif mention.form != "description" or mention.vocative:
        return
    stop -= reading.form(stop - 1) == "." and stop - first > 1
    for word in range(first, stop - 1):
        form = reading.form(word).lower()
        is_lead = form in word_table("determiners") or form in word_table("pronouns")
        if is_lead or form in ("'", "s", "old") or reading.name_at(word):
            first = word + 1 + (reading.form(word + 1) in ("-", ".") and word + 2 < stop)
    yield Tag(first, stop, "role")


def _of_words(context: Context, role: Tag) -> dict[str, float]:
    reading = context.reading
    words = [word.lower() for word in reading.words.forms[role.first : role.stop]]
    employers = (tag for tag in around(reading.jobs, role.first) if tag.label == "employer")
    return {
        "tagger: job": context.odds_of_job(role),
        "tagger: employer beside": any(gap(role, employer) <= 2 for employer in employers),
        "headline": reading.sentences[role.first] == 0 < reading.paragraphs[-1],
        "capitals": reading.in_headline(role.first),
        "in marks": bool(reading.layout.stretch_at(reading.words.starts[role.first])),
        "length": math.log(len(words)),
        "noun for a person": any(is_title_noun(reading, n) for n in range(role.first, role.stop)),
        "past": not {"former", "ex", "then"}.isdisjoint(words),
        f"ends with {words[-1]}": 1.0,
        f"follows {reading.form(role.first - 1).lower()}": 1.0,
    }


def _of_ties(context: Context, own: list[Mention], role: Tag) -> dict[str, float]:
    """How the role stands to the person's mentions."""
    names = [mention for mention in own if mention.name] or own
    described = next((m for m in own if not m.name and role.first <= m.head < role.stop), None)
    name, doubts = nearest(names, role), context.candidates.chances or {}
    is_near = name.sentence == context.reading.sentences[role.first]
    side, words = context.between(name, role)
    return {
        "describes": doubts.get(described, [(None, 1.0)])[0][1] if described else 0.0,
        "describes another": not described and context.mention_at.get(role.stop - 1) is not None,
        "renames": bool(described and (described.apposition or name.apposition is described)),
        "in a sentence with the name": is_near,
        "another name is nearer": nearest(context.people or names, role) is not name,
        "by the first name": is_near and name is names[0],
        "by a full name": is_near and name.stop - name.first > 1,
        f"{side}, gap": math.log1p(len(words)) / 2,
        f"{side}, {pattern(words) if is_near else 'far'}": 1.0,
    }
