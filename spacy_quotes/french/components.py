"""`mention_detector` and `salience_coref` in a French pipeline."""

from __future__ import annotations

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..papers.resolvers.salience.settings import Settings
from ..papers.resolvers.salience.solver import solve
from ..results.cast import parse_cast
from ..results.labels import Label, read_labels, write_labels
from ..results.storage import MENTIONS, write_chains
from ..stage import Scorer, Stage
from .attributes import describe
from .expressions import express
from .parse import Parse
from .phrases import find_phrases
from .semantics import Lexicon


class FrenchMentionDetector(Stage):
    """Finds every referring phrase, since "il" and "elle" stand for things too."""

    language = "fr"

    def predict(self, doc: Doc) -> list[Label]:
        parse = Parse(doc, self.name)
        return [mention.label for mention in describe(parse, find_phrases(parse))]

    def set_annotations(self, doc: Doc, prediction: list[Label]) -> None:
        write_labels(doc, {MENTIONS: prediction})


class FrenchSalienceCoref(Stage):
    language = "fr"

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        settings: Settings,
        wolf: str | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        super().__init__(nlp, name, scorer=scorer)
        self.settings = settings
        self._lexicon = Lexicon(None if wolf is None else Path(wolf).expanduser())

    def predict(self, doc: Doc) -> list[list[Label]]:
        if MENTIONS not in doc.spans:
            raise ValueError(
                f"{self.name} needs mention_detector to run before it. Add it earlier in the "
                f'pipeline, or put your own mentions in doc.spans["{MENTIONS}"].'
            )
        places = (label.offsets for label in read_labels(doc, MENTIONS))
        mentions = describe(Parse(doc, self.name), places)
        expressions = express(mentions, parse_cast(doc._.characters), self._lexicon)
        return [[mention.label for mention in chain] for chain in solve(expressions, self.settings)]

    def set_annotations(self, doc: Doc, prediction: list[list[Label]]) -> None:
        write_chains(doc, prediction)
