"""How well `people` joins speakers across PolNeAR's articles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from pathlib import Path

import srsly

from ..corpora.gold import ASSETS, read_docs
from ..io.documents import Record
from ..io.running.pipeline import load_pipeline
from ..people import People
from ..results.record import to_record
from ..results.wording import fold
from .coref_metrics import b_cubed

_Place = tuple[int, int]  # an article, and a speaker in it


def evaluate_people(corpus: Path, output: Path, assets: Path = ASSETS) -> None:
    """Run the pipeline on CORPUS, a DocBin of PolNeAR, and score the rows of `people`."""
    nlp, docs = load_pipeline(None), [doc for doc in read_docs(corpus) if doc._.speakers]
    found = [to_record(nlp(doc.text)) for doc in docs]
    same = srsly.read_json(assets / "polnear-speakers" / "same.json")
    figures = score_joining(list(map(to_record, docs)), found, same)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, figures)
    print(srsly.json_dumps(figures, indent=1))


def score_joining(
    gold: Sequence[Record], found: Sequence[Record], same: Iterable[Sequence[str]]
) -> dict[str, dict[str, float]]:
    """The labels give each article's own fullest name, and `same` lists those that are one."""
    usual = {_plain(name): _plain(names[0]) for names in same for name in names}
    people, truth, names = People(), {}, {}
    labelled, exact = People(), {}
    for number, (labels, record) in enumerate(zip(gold, found, strict=True)):
        people.add(record)
        labelled.add(labels, others=True)
        for speaker in filter(itemgetter("named"), labels["speakers"]):
            exact[number, speaker["id"]] = usual.get(
                _plain(speaker["name"]), _plain(speaker["name"])
            )
        for speaker, name in _identified(labels, record):
            truth[number, speaker["id"]] = usual.get(_plain(name), _plain(name))
            names[number, speaker["id"]] = speaker["name"]
    return {
        "people, on the labels' own names": _scores(exact, _rows(labelled)),
        "people, from raw text": _scores(truth, _rows(people)),
        "equal names, from raw text": _scores(truth, names),
    }


def _rows(people: People) -> dict[_Place, int]:
    return {place: number for number, each in enumerate(people) for place in each.places}


def _identified(gold: Record, found: Record) -> Iterator[tuple[Record, str]]:
    """Each named speaker who was found, with the label that most of their tags have."""
    sources = [(*span, each) for each in gold["speakers"] for span in each["mentions"]]
    for speaker in found["speakers"]:
        own = (q for q in found["quotes"] if q["speaker"] and q["speaker"]["id"] == speaker["id"])
        votes = Counter(
            each["name"] if each["named"] else ""
            for tag in filter(None, (quote["source"] for quote in own))
            for start, end, each in sources
            if start < tag["end"] and tag["start"] < end
        )
        if speaker["named"] and votes and (name := votes.most_common(1)[0][0]):
            yield speaker, name


def _scores(
    truth: dict[_Place, str], answers: dict[_Place, int] | dict[_Place, str]
) -> dict[str, float]:
    """Pairs weigh the famous most, and B-cubed weighs every speaker of every article alike."""
    right, given = _groups(truth.items()), _groups((place, answers[place]) for place in truth)
    pairs = [
        {
            pair
            for own in groups
            for pair in combinations(sorted(own), 2)
            if pair[0][0] != pair[1][0]
        }
        for groups in (right, given)
    ]
    shared, cubed = len(pairs[0] & pairs[1]), b_cubed(right, given)
    return {
        "speakers": len(truth),
        "pairs": len(pairs[0]),
        "pair_precision": round(100 * shared / max(len(pairs[1]), 1), 1),
        "pair_recall": round(100 * shared / max(len(pairs[0]), 1), 1),
        "b_cubed_precision": round(100 * cubed.precision, 1),
        "b_cubed_recall": round(100 * cubed.recall, 1),
    }


def _groups(labelled: Iterable[tuple[_Place, object]]) -> list[set[_Place]]:
    groups: dict[object, set[_Place]] = {}
    for place, label in labelled:
        groups.setdefault(label, set()).add(place)
    return list(groups.values())


def _plain(name: str) -> str:
    return fold(name).removeprefix("the ")
