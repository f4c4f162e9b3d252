"""What every component has in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

Scorer = Callable[[Iterable[Example]], dict[str, Any]]


class Stage(Pipe):
    """`predict` leaves the Doc alone, and `set_annotations` replaces any earlier results."""

    language = "en"

    def __init__(self, nlp: Language, name: str, *, scorer: Scorer | None = None) -> None:
        if nlp.lang != self.language:
            raise ValueError(
                f"{name} cannot read this pipeline's language, {nlp.lang!r}. The components read "
                "English only, but for mention_detector and salience_coref, which also read "
                'French. Start from spacy.blank("en") or an English pipeline.'
            )
        self.name = name
        self.scorer = scorer

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> Any:
        raise NotImplementedError

    def set_annotations(self, doc: Doc, prediction: Any) -> None:
        raise NotImplementedError


def check_choice(setting: str, value: object, choices: Iterable[object]) -> None:
    if value not in (choices := list(choices)):
        raise ValueError(f"{setting} must be one of {', '.join(map(str, choices))}, not {value!r}.")


def check_range(setting: str, value: float, low: float, high: float = float("inf")) -> None:
    if not low <= value <= high:
        wanted = f"at least {low}" if high == float("inf") else f"between {low} and {high}"
        raise ValueError(f"{setting} must be {wanted}, not {value!r}.")
