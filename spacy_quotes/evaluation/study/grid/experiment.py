"""Runs the grid on one corpus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ....attribution.dialogue.method import DialogueMethod
from ....candidates.entities import Entity
from ....candidates.finder import Candidates
from ....corpora.gold import CHAINS, has_all
from ....papers.methods.learners.binary import BinaryMethod
from ....papers.methods.learners.crf import CrfMethod
from ....papers.methods.learners.features import Case, describe
from ....papers.methods.learners.learner import Lesson
from ....papers.methods.rule import apply_rules
from ..settings import GOLD, ONE_CHAIN, Corpus, Settings
from . import measures
from .chains import Chainer, ComponentChains, gold_chains, one_chain
from .measures import Aligned, Counts
from .texts import ALIGNMENTS, DETECTED, GIVEN, QUOTE_SETS, SOURCE, Text, read_texts

METHODS = RULE, BINARY, CRF, FORCED, DIALOGUE = "rule", "binary", "CRF", "CRF, forced", "dialogue"
PAIRED = "paired"


class Key(NamedTuple):
    measure: str
    corpus: str
    resolver: str = ""
    quotes: str = ""
    method: str = ""


Results = dict[Key, list[Counts]]  # of each text
Speakers = list[list[Entity | None]]  # of each quote of each text


def run_corpus(corpus: Corpus, settings: Settings) -> Results:
    dev = read_texts(corpus.dev, settings.dev_tokens)
    if settings.dev_tokens is None and (unknown := set(corpus.apart) - {t.id for t in dev}):
        raise ValueError(f"{corpus.dev} has no text with the id {min(unknown)!r}.")
    train = read_texts(corpus.train, settings.train_tokens)
    dev.sort(key=lambda text: text.id not in corpus.apart)
    others = f"{corpus.name}, others" if corpus.apart else corpus.name
    rows = {text: corpus.apart.get(text.id, others) for text in dev}

    results: Results = defaultdict(list)
    for text, row in rows.items():
        results[Key("size", row)].append(measures.size(text))
        results[Key("training", row)] = [measures.size(each) for each in train]
    for resolver, chainer in chainers(corpus, settings).items():
        for quotes in QUOTE_SETS:
            for text, measure, method, counts in _run_cell(resolver, chainer, quotes, train, dev):
                results[Key(measure, rows[text], resolver, quotes, method)].append(counts)
    return dict(results)


def chainers(corpus: Corpus, settings: Settings) -> dict[str, Chainer]:
    wanted = [r for r in settings.resolvers if r.corpora is None or corpus.name in r.corpora]
    return {r.name: ComponentChains(r) for r in wanted} | {GOLD: gold_chains, ONE_CHAIN: one_chain}


def _run_cell(
    resolver: str, chainer: Chainer, quotes: str, train: list[Text], dev: list[Text]
) -> Iterator[tuple[Text, str, str, Counts]]:
    found = [chainer(text, text.quotes[quotes]) for text in dev]
    aligned = list(map(Aligned, dev, found))
    fixed = {RULE: [[choice.entity for choice in apply_rules(each)] for each in found]}
    learned: dict[str, dict[str, Speakers]] = {alignment: {} for alignment in ALIGNMENTS}
    if resolver != ONE_CHAIN:  # which leaves a method nothing to choose
        dialogue, cases = DialogueMethod(), list(map(describe, found))
        fixed[DIALOGUE] = [[choice.entity for choice in dialogue.choose(each)] for each in found]
        for alignment, lessons in _lessons(chainer, quotes, train).items():
            learned[alignment] = _learners_speakers(lessons, cases)

    for number, (text, candidates, own) in enumerate(zip(dev, found, aligned, strict=True)):
        for alignment in ALIGNMENTS:
            for method, speakers in (fixed | learned[alignment]).items():
                yield text, alignment, method, own.accuracy(alignment, speakers[number])
                if alignment == SOURCE:
                    yield text, PAIRED, method, own.paired(speakers[number])
            if quotes == GIVEN:
                yield text, "unaligned", alignment, own.unaligned(alignment)
        if quotes == DETECTED:
            yield from ((text, name, "", n) for name, n in _chain_counts(text, candidates))


def _chain_counts(text: Text, candidates: Candidates) -> Iterator[tuple[str, Counts]]:
    yield "pronouns", measures.lone_pronouns(candidates)
    yield "honorifics", measures.clashing_honorifics(candidates)
    if has_all(text.doc, CHAINS):
        yield "intrinsic", measures.intrinsic(text, candidates)


def _lessons(chainer: Chainer, quotes: str, train: list[Text]) -> dict[str, list[Lesson]]:
    lessons: dict[str, list[Lesson]] = {alignment: [] for alignment in ALIGNMENTS}
    for text in train:
        candidates = chainer(text, text.quotes[quotes])
        cases, aligned = describe(candidates), Aligned(text, candidates)
        for alignment in ALIGNMENTS:
            lessons[alignment].append((cases, aligned.answers(alignment)))
    return lessons


def _learners_speakers(lessons: list[Lesson], texts: list[list[Case]]) -> dict[str, Speakers]:
    """The two CRFs are one model, decoded in two ways."""
    binary, crf = BinaryMethod().train(lessons), CrfMethod().train(lessons)
    deciders = {
        BINARY: (BinaryMethod(), binary),
        CRF: (CrfMethod(abstains=True), crf),
        FORCED: (CrfMethod(), crf),
    }
    return {
        name: [[decision.entity for decision in learner.decide(model, cases)] for cases in texts]
        for name, (learner, model) in deciders.items()
    }
