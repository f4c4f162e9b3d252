"""The `quote_tagger` component."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..layout import Layout
from ..results.labels import Label, TokenBounds, write_labels
from ..results.storage import TAGS
from ..stage import Stage
from ..weights import ENCODER, VOCABULARY, Models
from .decoding import decode_spans, follow_links
from .encoder import Encoder, find_anchors
from .heads import COLUMNS, HEADS, KEY, LABEL_COUNT, LINKS, QUERY
from .reading import READINGS, Reading
from .words import CLOSE, STARTS_PARAGRAPH, Words, split_words, windows

_SAVED = "models"
_load_encoder = cache(Encoder)

# In log odds. Labels give one job for each person, so the encoder doubts every job somewhat.
_JOB_BIAS = 1.0


class QuoteTagger(Stage):
    """Reads the text once, and labels it for every later stage. Its models are theirs too."""

    def __init__(self, nlp: Language, name: str, *, models: str | None = None) -> None:
        super().__init__(nlp, name)
        self.models = Models(Path(models).absolute() if models else None)

    def predict(self, doc: Doc) -> Reading:
        return read(doc.text, self.models)

    def set_annotations(self, doc: Doc, prediction: Reading) -> None:
        READINGS.put(doc, prediction)
        tags = [Label(*prediction.offsets(a, b), label) for a, b, label in prediction.attributions]
        write_labels(doc, {TAGS: tags})
        if not doc.has_annotation("SENT_START"):
            _set_sentences(doc, prediction)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Only a user's own models are saved: shipped ones come with the package."""
        if self.models.given:
            self.models.copy_to(Path(path, _SAVED))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if self.models.given and Path(path, _SAVED).is_dir():
            self.models = Models(Path(path, _SAVED).absolute())
        return self


def read(text: str, models: Models = Models()) -> Reading:  # noqa: B008
    layout = Layout(text)
    words = split_words(layout)
    scores, links, window_numbers, anchors, vectors, pointers = _encode(words, models)
    starts_paragraph = np.array(words.flags, dtype=int) & STARTS_PARAGRAPH > 0
    breaks = np.flatnonzero(starts_paragraph)
    scores[:, COLUMNS["job"].start] -= _JOB_BIAS
    attributions, names, descriptions, jobs = (
        decode_spans(scores[:, COLUMNS[head]], HEADS[head], breaks)
        for head in ("attribution", "name", "description", "job")
    )
    starts_sentence = (_chance(scores, "sentence", "yes") > 0.5) & (
        np.array(words.forms, object) != CLOSE
    )
    return Reading(
        layout,
        words,
        attributions,
        names,
        descriptions,
        jobs,
        roles=[HEADS["role"][n] for n in scores[:, COLUMNS["role"]].argmax(axis=1).tolist()],
        sentences=(np.cumsum(starts_sentence | starts_paragraph) - 1).tolist(),
        paragraphs=(np.cumsum(starts_paragraph) - 1).tolist(),
        windows=window_numbers,
        chances={
            "content": _chance(scores, "attribution", "B-content", "I-content"),
            "speech": _chance(scores, "speech", "yes"),
            "cue": _chance(scores, "attribution", "B-cue", "I-cue"),
            "job": 1 - _chance(scores, "job", "O"),
            "head": 1 - _chance(scores, "role", "none"),
            "plural": _chance(scores, "number", "plural"),
            "female": _chance(scores, "gender", "female"),
            "vocative": _chance(scores, "vocative", "yes"),
        },
        links=dict(zip(LINKS, links, strict=True)),
        rows=np.cumsum(anchors) * anchors,
        vectors=vectors,
        queries=pointers[:, : QUERY.stop - QUERY.start],
        keys=pointers[:, KEY.start - QUERY.start :],
        models=models,
    )


def _encode(words: Words, models: Models) -> tuple[np.ndarray, ...]:
    """Each word's scores, links and window; the anchors, and their vectors and pointers."""
    encoder, count = _load_encoder(models.path(ENCODER), models.path(VOCABULARY)), len(words.forms)
    scores = np.empty((count, LABEL_COUNT), np.float32)
    links = np.empty((len(LINKS), count), np.int32)
    numbers, anchors = np.empty(count, np.int32), np.empty(count, bool)
    vectors = [np.zeros((1, encoder.width), np.float16)]
    pointers = [np.zeros((1, KEY.stop - QUERY.start), np.float32)]
    for number, (start, end) in enumerate(windows(words, encoder.pieces)):
        forms = words.forms[start:end]
        output, states = encoder(forms, words.flags[start:end])
        scores[start:end], numbers[start:end] = output[:, :LABEL_COUNT], number
        links[:, start:end] = follow_links(output, start)
        anchors[start:end] = chosen = find_anchors(forms, output)
        vectors.append(states[chosen].astype(np.float16))
        pointers.append(output[chosen, QUERY.start : KEY.stop])
    return scores, links, numbers, anchors, np.concatenate(vectors), np.concatenate(pointers)


def _chance(scores: np.ndarray, head: str, *labels: str) -> np.ndarray:
    own = scores[:, COLUMNS[head]]
    odds = np.exp(own - own.max(axis=1, keepdims=True))
    return odds[:, [HEADS[head].index(label) for label in labels]].sum(axis=1) / odds.sum(axis=1)


def _set_sentences(doc: Doc, reading: Reading) -> None:
    firsts = (np.flatnonzero(np.diff(reading.sentences)) + 1).tolist()
    values = np.full(len(doc), -1, np.int64)
    values[TokenBounds(doc).tokens(reading.offsets(n, n + 1) for n in firsts)[0]] = 1
    values[:1] = 1
    doc.from_array(["SENT_START"], values.view(np.uint64))  # type: ignore[arg-type]
