"""Calibrates the confidence on the held-out texts, news and fiction together."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import srsly

from ..attribution.attributor import attribute
from ..attribution.confidence import MODEL, confidence_features, is_weighed
from ..attribution.dialogue.method import DialogueMethod
from ..attribution.method import Method
from ..corpora.gold import SPEECH, has_all
from ..evaluation.full_scores import is_named_rightly, labelled_beside, speaker_of
from ..evaluation.outcomes import Results, fiction_outcomes
from ..evaluation.quote_scores import results
from ..weights import SHIPPED
from .choices import either, fit_choice
from .texts import Text

_REAL_NEWS_WEIGHT = 3  # it is scarce, and a written text has harder links and cleaner labels
_DECAY = 4.0
_FEWEST = 600  # weighted quotes; with fewer, the shipped weights are the better guess


def train_confidence(held_out: list[Text], output: Path) -> None:
    judged = []
    for text in (text for text in held_out if text.gold._.speakers):
        candidates = text.candidates
        choices = Method.answer(DialogueMethod(), candidates)  # not calibrated
        features = confidence_features(candidates, choices)
        verdicts = _verdicts(text, attribute(candidates, choices))
        own = [either(features[n], right) for n, right in verdicts if is_weighed(choices[n])]
        judged += own * (_REAL_NEWS_WEIGHT if text.is_real_news else 1)
    weights = (
        fit_choice(judged, _DECAY) if len(judged) >= _FEWEST else srsly.read_json(SHIPPED / MODEL)
    )
    srsly.write_json(output / MODEL, weights)


def _verdicts(text: Text, found: Results) -> Iterator[tuple[int, bool]]:
    """Whether each quote that the labels can judge has the right speaker.

    News counts only if it is labelled in full. There, a speaker without a name is right for any
    other without one.
    """
    gold = results(text.gold)
    if text.is_fiction:
        yield from (
            (o.index, o.right) for o in fiction_outcomes(gold, found) if o.index is not None
        )
    elif has_all(text.gold, SPEECH):
        for index, quote in enumerate(found[0]):
            wanted = [speaker_of(each, gold[1]) for each in labelled_beside(quote, gold[0])]
            if (got := speaker_of(quote, found[1])) and got.named:
                yield index, any(is_named_rightly(each, got) for each in wanted)
            elif got:
                yield index, any(each and not each.named for each in wanted)
