"""The phrases that may be the source of a piece of content, and what speaks for each."""

from __future__ import annotations

import math
from bisect import bisect_left

from ..english.words import word_set
from ..tagging.reading import Reading
from .choosing import Features
from .narration import Narration
from .pieces import Piece, Range

RELATIVE_PRONOUNS = ("who", "which", "that", "whom")
_ENDS_CORE = (",", "(", "—", "who", "whose", "which")
_PREPOSITIONS = ("of", "for", "at", "in", "from", "with", "by", "and")
_FEWEST_VOTES = 0.15
_LONGEST_CLAUSE = 80  # words from a source to its cue


def source_options(
    narration: Narration, piece: Piece, cue: Range | None
) -> dict[Range | None, Features]:
    reading, tagged = narration.reading, narration.sources
    votes = reading.votes("source", piece.first, piece.stop)
    heads = [n for n, share in votes.items() if n >= 0 and share >= _FEWEST_VOTES]
    heads = [n for n in heads if n not in narration.content and _may_be_noun(narration, n)]
    anchor = cue or (piece.first, piece.stop)
    place = bisect_left(tagged, anchor)
    near = [s for s in tagged[max(place - 3, 0) : place + 1] if _gap(s, anchor) < _LONGEST_CLAUSE]
    others: list[Range | None] = [narration.phrase_around(head) for head in heads]
    others += [narration.phrase_at(anchor[1]), _subject_before(narration, anchor[0])]
    options: dict[Range | None, Features] = {
        None: {f"none, {'cue' if cue else piece.type}": 1.0, "votes": votes.get(-1, 0.0)}
    }
    taken = set[int]()
    for whole in (*near, *filter(None, others)):
        words = range(*whole)
        if (
            taken.isdisjoint(words)
            and narration.content.isdisjoint(words)
            and _gap(whole, anchor) >= 0
        ):
            taken.update(words)
            source = _core(narration, whole, next((n for n in heads if n in words), None))
            options[source] = _features(narration, whole, source, anchor, cue is not None) | {
                "votes": sum(votes.get(word, 0.0) for word in words),
                "tagged": whole in near,
            }
    return options


def _may_be_noun(narration: Narration, word: int) -> bool:
    reading, (first, stop) = narration.reading, narration.phrase_around(word)
    return stop - first > 1 or not reading.form(word).islower() or reading.roles[word] != "none"


def _subject_before(narration: Narration, word: int) -> Range | None:
    """The last one in the sentence."""
    start = max(narration.sentences.start_of(word), word - _LONGEST_CLAUSE)
    words = (n for n in reversed(range(start, word)) if n not in narration.content)
    head = next((n for n in words if narration.reading.roles[n] == "subject"), None)
    return None if head is None else narration.phrase_around(head)


def _gap(one: Range, other: Range) -> int:
    return max(one[0] - other[1], other[0] - one[1])


def _features(
    narration: Narration, whole: Range, source: Range, anchor: Range, has_cue: bool
) -> dict[str, float]:
    reading, is_after = narration.reading, whole[0] >= anchor[1]
    side = f"{'after' if is_after else 'before'} {'the cue' if has_cue else 'the piece'}"
    first, last = (anchor[1], whole[0]) if is_after else (whole[1], anchor[0])
    return {
        side: 1.0,
        f"{side}, adjacent": first == last,
        f"{side}, gap": math.log1p(last - first),
        f"{side}, other sentence": bool(narration.sentences.breaks(first, last)),
        f"{side}, over a cue": not narration.in_cue.isdisjoint(range(first, last)),
        f"{side}, subject": "subject" in reading.roles[slice(*source)],
        "relative pronoun": reading.form(source[0]) in RELATIVE_PRONOUNS,
        "someone": source[0] in narration.phrase_ends or bool(reading.name_at(source[1] - 1)),
    }


def _core(narration: Narration, source: Range, head: int | None) -> Range:
    """The part of a source around its head, without appositives and relative clauses."""
    reading, (first, stop) = narration.reading, source
    name = None if head is None else reading.name_at(head)
    if name:  # "a report by the Harbour Board", and "the mayor, Ann Reed"
        cuts = (n + 1 for n in range(first, name.first) if _ends_core(reading, n, _PREPOSITIONS))
        if cut := max(cuts, default=0):
            return max(cut, narration.phrase_around(name.first)[0]), name.stop
        if reading.form(name.stop) == "'" and not _is_person(reading, stop - 1):  # "Reed's post"
            return first, name.stop
    for index in range(max(first, name.stop - 1 if name else head or 0) + 1, stop):
        if _ends_core(reading, index) and reading.roles[index - 1] != "none":
            return first, index
    # The tagger may have stopped short of the phrase's ends.
    around = narration.phrase_around(stop - 1)
    start = own.first if (own := reading.name_at(first)) else first
    rest = (*range(start, first), *range(stop, around[1]))
    is_free = narration.content.isdisjoint(rest) and narration.in_cue.isdisjoint(rest)
    return (start, max(stop, around[1])) if is_free else source


def _is_person(reading: Reading, index: int) -> bool:
    return reading.form(index).lower().removesuffix("s") in word_set("person_nouns") or bool(
        reading.name_at(index)
    )


def _ends_core(reading: Reading, index: int, also: tuple[str, ...] = ()) -> bool:
    return reading.form(index) in _ENDS_CORE or reading.form(index) in also
