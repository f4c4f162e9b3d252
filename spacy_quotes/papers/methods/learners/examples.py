"""Turns spaCy's examples into what a method is fitted on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ....attribution.method import Labelled
from ....candidates.finder import FOUND_CANDIDATES
from ....results.storage import read_quotes, read_speakers
from .alignment import answers
from .gold import Gold

Component = Callable[[Doc], Doc]


def components_before(nlp: Language | None, last: Component) -> list[Component]:
    """`spacy train` disables frozen components while it initialises, but they will run."""
    if nlp is None:
        return []
    frozen = nlp.config["training"]["frozen_components"]
    earlier: list[Component] = []
    for name, component in nlp.components:
        if component is last:
            return earlier
        if name not in nlp.disabled or name in frozen:
            earlier.append(component)
    return []


def label(examples: Iterable[Example], components: Sequence[Component]) -> list[Labelled]:
    """Empty if no example has a gold quote, as when they are meant for another component."""
    golds = list(_golds(examples))
    known = [(doc, g) for doc, g in golds if any(q.speaker is not None for q in g.quotes)]
    if golds and not known:
        raise ValueError("The examples have gold quotes, but none of them has a speaker.")
    labelled = []
    for unread, gold in known:
        doc = unread.copy()
        for component in components:
            doc = component(doc)
        candidates = FOUND_CANDIDATES.get(doc, "quote_attributor")
        labelled.append((candidates, answers(gold, candidates)))
    return labelled


def _golds(examples: Iterable[Example]) -> Iterator[tuple[Doc, Gold]]:
    for number, example in enumerate(examples, 1):
        if quotes := read_quotes(example.reference):
            text = example.reference.text
            if example.predicted.text != text:
                raise ValueError(f"Example {number} has another text than its reference.")
            yield example.predicted, Gold(text, quotes, read_speakers(example.reference))
