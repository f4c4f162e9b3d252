"""The earlier mentions of a run that each mention may point to, and how it stands to each."""

from __future__ import annotations

import numpy as np

from ...features import Features, log_scale, stack
from ...mentions.table import DESCRIPTION, HE, NAME, SHE, SUBJECT, I
from ..names.ties import pointer_chances
from .anaphora import Anaphora

WIDTH = 18  # antecedents of a mention


def antecedents(anaphora: Anaphora, run: np.ndarray) -> tuple[np.ndarray, Features]:
    """Places in the run, and features. A mention's own place pads its row."""
    table, reading, gender = anaphora.table, anaphora.mentions.reading, anaphora.gender
    place = np.arange(len(run))
    i, j = run[:, None], run
    earlier = place[:, None] > place
    fitting = earlier & (gender[i] * gender[j] > -0.3) & (table.plural[i] == table.plural[j])
    fitting &= (table.person[i] == table.person[j]) | table.is_thing[i]
    fitting &= (table.quote[i] >= 0) | (table.quote[j] < 0)
    same_head = earlier & (table.head_word[i] == table.head_word[j]) & (table.cls[i] <= DESCRIPTION)
    fitting_between = _between(fitting)

    # The nearest mentions, and farther ones that agree or have the same noun.
    remoteness = np.minimum(place[:, None] - place, np.where(fitting, 1.2 * fitting_between, 999))
    remoteness = np.where(same_head, np.minimum(remoteness, 4 * _between(same_head)), remoteness)
    remoteness[~earlier] = np.inf
    places = np.argsort(remoteness, axis=1)[:, :WIDTH]
    places = np.pad(places, ((0, 0), (0, WIDTH - places.shape[1])), constant_values=len(run) - 1)

    def chosen(of_all: np.ndarray) -> np.ndarray:
        return of_all[place[:, None], places]

    j = run[places]
    present = chosen(earlier) & ~_cannot_be(anaphora, i, j)
    queries, keys = reading.queries[table.row[run]], reading.keys[table.row[run]]
    pointers = queries @ keys.T / 4
    visible = earlier & (table.window[i] == table.window[run])
    sentences, paragraphs = (each[i] - each[j] for each in (table.sentence, table.paragraph))
    turn, narrated = anaphora.turn, np.cumsum(table.quote[run] < 0)
    turns = np.where(np.minimum(turn[i], turn[j]) >= 0, turn[i] - turn[j], -1)
    features = stack(
        present=present,
        is_owner=chosen(earlier) & (anaphora.owner[i] == j) & ~table.is_thing[i],
        is_inside=anaphora.inner[i] == j,
        mentions_apart=log_scale(place[:, None] - places),
        narrated_apart=log_scale(narrated[:, None] - narrated[places]),
        words_apart=log_scale(table.first[i] - table.stop[j]),
        sentences_apart=log_scale(sentences),
        paragraphs_apart=log_scale(paragraphs),
        **{f"sentences_apart_{n}": sentences == n for n in range(2)},
        **{f"paragraphs_apart_{n}": paragraphs == n for n in range(3)},
        **{f"turns_apart_{n}": turns == n for n in range(4)},
        same_quote=(table.quote[i] == table.quote[j]) & (table.quote[i] >= 0),
        one_word_between=table.stop[j] + 1 == table.first[i],
        same_head=table.head_word[i] == table.head_word[j],
        same_wording=table.text[i] == table.text[j],
        same_role=table.role[i] == table.role[j],
        same_number=table.plural[i] == table.plural[j],
        same_kind=table.person[i] == table.person[j],
        gender_agreement=gender[i] * gender[j],
        is_own_subject=anaphora.subject[i] == j,
        fitting=chosen(fitting),
        **{
            f"fitting_{name}_between": log_scale(chosen(_between(fitting & sort)))
            for name, sort in {
                "mentions": True,
                "subjects": table.role[run] == SUBJECT,
                "sources": anaphora.is_source[run],
                "names": table.cls[run] == NAME,
            }.items()
        },
        same_window=chosen(visible),
        pointer_score=np.tanh(chosen(pointers) / 4) * chosen(visible),
        pointer_chance=chosen(pointer_chances(pointers, visible)),
    )
    return np.where(chosen(earlier), places, place[:, None]), features


def _between(marked: np.ndarray) -> np.ndarray:
    """How many of a row's marked columns come after each column."""
    counts = np.cumsum(marked, axis=1, dtype=np.int16)
    return counts[:, -1:] - counts


def _cannot_be(anaphora: Anaphora, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    table = anaphora.table
    # "His lawyer" is not "his", though "his letter" may stand for him.
    barred = (table.first[j] < table.stop[i]) & (table.first[i] < table.stop[j])
    barred &= ~table.is_thing[i]
    barred |= ((table.cls[i] == HE) | (table.cls[i] == SHE)) & (table.plural[j] == 1)
    barred |= anaphora.is_anonymous[i]
    barred |= anaphora.other_subject[i] == j
    # "The campaign" is not its candidate, however the text mixes them.
    kind_i, kind_j = (
        (table.person[n] - table.organization[n]) * (1 - table.plural[n]) for n in (i, j)
    )
    # The narration never calls its narrator "he" or "she".
    is_someone_else = (table.quote[i] < 0) & (table.plural[i] == 0) & (table.cls[i] != I)
    return barred | (kind_i * kind_j < 0) | ((table.cls[j] == I) & is_someone_else)
