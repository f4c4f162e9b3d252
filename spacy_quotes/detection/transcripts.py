"""Turns in a transcript, an interview or a chat, which start with a label such as "NAME:"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..english.semantics import is_common_word
from ..english.words import word_set
from ..tagging.reading import Reading

Range = tuple[int, int]  # of words: the first, and the one after the last

# Matched against the paragraph's first words, joined by spaces.
_TIME = r"\d+ : \d+(?: : \d+)?(?: [AaPp][Mm])?"
_NAME = r"(?P<name>[^\W\d_]\w*(?: [\w.'-]+){0,5}?)"
_LEAD = rf"(?:“ )?(?:(?:[\[(] )?[\d/.,\- ]*{_TIME} (?:[\])] )?(?:- )?)?(?:@ )?"
_ASIDE = rf"(?: , [^:,]{{1,60}}| [(\[] (?:[^:()]{{1,40}}|{_TIME} )[)\]])?"  # a role or a time
_LABELS = [
    re.compile(f"(?P<lead>{_LEAD}{opening}){label}")
    for opening, label in (
        ("", rf"{_NAME}{_ASIDE} : (?!/ /)"),
        (r"(?:< |\( \( )", rf"{_NAME} (?:>|\) \)) (?:: )?"),
        ("", r"(?P<name>[QA]) \. "),
    )
]
_LONGEST_LABEL = 28  # words
_LONGEST_TURN = 6  # paragraphs
_QUESTIONS, _ANSWERS = ("q", "question"), ("a", "answer")
# How sure the tagger must be that a label's words are spoken: less, if labels take turns.
_SURE, _SURE_IN_EXCHANGE = 0.5, 0.03


@dataclass(eq=False)
class Turn:
    start: int
    source: Range
    cue: Range | None
    paragraphs: list[Range]  # of speech, the first from after the label


def find_turns(reading: Reading) -> list[Turn]:
    """A label has turns where the tagger takes the words after it for speech, all in all."""
    starts = np.flatnonzero(np.diff(reading.paragraphs, prepend=-1, append=-1)).tolist()
    paragraphs = list(pairwise(starts))
    turns = {n: turn for n, each in enumerate(paragraphs) if (turn := _turn(reading, *each))}
    labels = {n: reading.text(*turn.source).lower() for n, turn in turns.items()}
    for n, turn in turns.items():  # a label on a line of its own
        if turn.paragraphs[0][0] == turn.paragraphs[0][1] and n + 1 not in turns:
            turn.paragraphs += paragraphs[n + 1 : n + 2]
    speakers = _speakers(reading, turns, labels)
    kept = {n: turn for n, turn in turns.items() if labels[n] in speakers}
    for own, following in pairwise(turns):
        if own in kept and following in kept and following - own <= _LONGEST_TURN:
            kept[own].paragraphs[1:] = paragraphs[own + 1 : following]
    _name_interviewees(reading, list(kept.values()))
    return list(kept.values())


def _turn(reading: Reading, first: int, stop: int) -> Turn | None:
    words = reading.words.forms[first : min(first + _LONGEST_LABEL, stop)]
    if ":" not in words and "<" not in words and words[0] not in ("Q", "A", "("):
        return None
    line = " ".join([*words, ""])
    match = next(filter(None, (pattern.match(line) for pattern in _LABELS)), None)
    if match is None:
        return None
    label, after = first + len(match["lead"].split()), first + len(match[0].split())
    end = label + len(match["name"].split())
    name = reading.text(label, end).split()
    is_handle = len(name) == 1
    if not is_handle and any(word.islower() and len(word) > 3 for word in name):
        return None
    cue = (after - 1, after) if reading.form(after - 1) == ":" else None
    return Turn(first, (label, end), cue, [(after, stop)])


def _speakers(reading: Reading, turns: dict[int, Turn], labels: dict[int, str]) -> set[str]:
    """A plain word, such as "Update", speaks only in an exchange, and no one speaks once alone."""
    chances, people = defaultdict(list), set()
    for n, turn in turns.items():
        spoken = reading.chances["speech"][turn.paragraphs[0][0] : turn.paragraphs[-1][1]]
        if len(spoken):
            chances[labels[n]].append(float(spoken.mean()))
        if _may_be_person(reading, turn.source):
            people.add(labels[n])
    recurring = {label for label, own in chances.items() if len(own) > 1}
    is_exchange = len(recurring) > 1 and not recurring.isdisjoint(people)
    is_interview = not (chances.keys().isdisjoint(_QUESTIONS) or len(chances) == 1)
    speakers = {
        label
        for label, own in chances.items()
        if (is_interview and label in (*_QUESTIONS, *_ANSWERS))
        or (is_exchange and label in recurring and np.mean(own) > _SURE_IN_EXCHANGE)
        or (label in people and np.mean(own) > _SURE)
    }
    return speakers if len(speakers) > 1 or speakers & recurring else set()


def _may_be_person(reading: Reading, label: Range) -> bool:
    words = [word.lower() for word in reading.words.forms[slice(*label)] if word[0].isalpha()]
    is_named = any((name := reading.name_at(n)) and name.label == "person" for n in range(*label))
    return is_named or words[-1] in word_set("person_nouns") or not all(map(is_common_word, words))


def _name_interviewees(reading: Reading, turns: list[Turn]) -> None:
    """ "A:" is the person whom the introduction names most, and initials are whoever has them."""
    if not turns:
        return
    people = [
        name
        for name in reading.names
        if name.label == "person" and name.stop <= turns[0].start
        if reading.form(name.first - 1).lower() != "by"
    ]
    counts = Counter(reading.form(name.stop - 1) for name in people)
    holders = {
        word for job in reading.jobs for word in reading.votes("holder", job.first, job.stop)
    }

    def standing(name: Range) -> tuple:
        has_job = not holders.isdisjoint(range(*name))
        return counts[reading.form(name[1] - 1)], has_job, name[1] - name[0] > 1, -name[0]

    named = {
        _initials(reading, name[:2]): name[:2] for name in people if name.stop - name.first > 1
    }
    if people:
        named |= dict.fromkeys(_ANSWERS, max((name[:2] for name in people), key=standing))
    for turn in turns:
        label = reading.text(*turn.source).replace(".", "")
        if len(label) > 3 or label.isupper():
            turn.source = named.get(label.lower(), turn.source)


def _initials(reading: Reading, name: Range) -> str:
    return "".join(word[0] for word in reading.text(*name).split()).lower()
