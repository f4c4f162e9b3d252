"""The mentions that are weighed for each quote, and where each of them stands to it."""

from __future__ import annotations

import numpy as np

from ...coref.names.ties import pointer_chances
from ...features import Features, log_scale, stack
from ...mentions.table import DESCRIPTION, HE, NAME, SHE, SUBJECT
from ...tagging.reading import Reading
from .quotes import QuoteTable
from .references import References, is_any

# A quote's slots hold its source, the most telling mentions inside it, and the nearest ones in the
# narration before and after it.
SOURCE, INSIDE, BEFORE, AFTER = slice(0, 1), slice(1, 8), slice(8, 18), slice(18, 24)
AROUND = slice(BEFORE.start, AFTER.stop)

_SLOT = np.arange(AFTER.stop)
_IS_SOURCE, _IS_INSIDE, _IS_BEFORE, _IS_AFTER = (
    np.isin(_SLOT, _SLOT[part]) for part in (SOURCE, INSIDE, BEFORE, AFTER)
)
_RANK = _IS_BEFORE * (_SLOT - BEFORE.start) + _IS_AFTER * (_SLOT - AFTER.start)  # 0 is the nearest


def fill_slots(references: References, quotes: QuoteTable) -> np.ndarray:
    """The mention in each slot of each quote, or -1."""
    table, source, narrated = references.table, references.source[:, None], references.narrated
    slots = np.full((len(source), len(_SLOT)), -1)
    slots[:, SOURCE] = source

    spoken = np.flatnonzero((table.quote >= 0) & is_any(table.cls, NAME, DESCRIPTION, HE, SHE))
    telling = table.vocative[spoken] + 0.2 * (table.cls[spoken] == NAME)
    spoken = spoken[np.lexsort((-telling, table.quote[spoken]))]
    quote = table.quote[spoken]
    slot = INSIDE.start + np.arange(len(spoken)) - np.searchsorted(quote, quote)
    fits = slot < INSIDE.stop
    slots[quote[fits], slot[fits]] = spoken[fits]

    following = np.searchsorted(table.first[narrated], quotes.first)[:, None]
    place = following + np.where(_IS_BEFORE, -1 - _RANK, _RANK)[AROUND]
    around = np.append(narrated, -1)[np.clip(place, -1, len(narrated))]  # -1 beyond either end
    slots[:, AROUND] = np.where(around == source, -1, around)
    return slots


def _encoder_guess(
    reading: Reading, references: References, quotes: QuoteTable, run: slice, slots: np.ndarray
) -> np.ndarray:
    """The encoder's own chance that each slot holds the speaker, if both are in one window."""
    table, rows = references.table, quotes.row[run]
    links = np.einsum("qd,qsd->qs", reading.queries[rows], reading.keys[table.row[slots]])
    same_window = table.window[slots] == quotes.window[run, None]
    return pointer_chances(links / 4, (slots >= 0) & same_window & (rows[:, None] > 0))


def place_features(
    reading: Reading, references: References, quotes: QuoteTable, run: slice, slots: np.ndarray
) -> Features:
    """Where each mention stands to its quote. The first feature says whether there is one."""
    table, filled, mentions = references.table, slots >= 0, np.maximum(slots, 0)
    first, stop = quotes.first[run, None], quotes.stop[run, None]
    at, paragraph = table.first[mentions], table.paragraph[mentions]
    earlier = at < first

    def apart(own: np.ndarray, of_word: np.ndarray) -> np.ndarray:
        return np.where(earlier, of_word[first] - own, np.maximum(own - of_word[stop - 1], 0))

    paragraphs = apart(paragraph, quotes.paragraph_of)
    sentences = apart(table.sentence[mentions], quotes.sentence_of)
    numbers = np.arange(run.start, run.stop)[:, None]
    quotes_between = np.abs(np.searchsorted(quotes.first, at, "right") - numbers - ~earlier)
    is_subject = filled & (table.role[mentions] == SUBJECT)
    subjects_nearer = (
        np.cumsum(is_subject * _IS_BEFORE, axis=1) * _IS_BEFORE
        + np.cumsum(is_subject * _IS_AFTER, axis=1) * _IS_AFTER
        - is_subject
    )
    return stack(
        filled=filled,
        source=_IS_SOURCE,
        inside=_IS_INSIDE,
        before=_IS_BEFORE,
        after=_IS_AFTER,
        earlier=earlier,
        between_pieces=~earlier & (at < stop),
        rank=log_scale(_RANK),
        words_from_start=log_scale(np.where(earlier, first - table.stop[mentions], at - first)),
        words_from_end=log_scale(at - stop) * ~earlier,
        **_distances("paragraphs", paragraphs),
        **_distances("sentences", sentences),
        **_distances("quotes", quotes_between),
        nearest_subject=subjects_nearer == 0,
        is_a_source=references.is_source[mentions],
        sureness=references.chances[mentions, 0],
        encoder_guess=_encoder_guess(reading, references, quotes, run, slots),
    )


def _distances(name: str, counts: np.ndarray) -> dict[str, np.ndarray]:
    return {f"{name}_0": counts == 0, f"{name}_1": counts == 1, name: log_scale(counts)}
