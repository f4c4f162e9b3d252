"""GraphML: who talks to whom."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, BinaryIO

from ...people import People
from ..documents import Record
from .earlier import Earlier

log = logging.getLogger(__name__)

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FIELDS = (
    "name",
    "kind",
    "description",
    "organization",
    "pronouns",
    "quotes",
    "words",
    "documents",
)


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    import networkx

    people, talks = People(), Counter[tuple[int, int, int]]()
    for number, record in enumerate(each for each in records if "error" not in each):
        spoken = [quote for quote in record["quotes"] if quote["speaker"] and quote["addressee"]]
        talks.update((number, each["speaker"]["id"], each["addressee"]["id"]) for each in spoken)
        people.add(record, others=True)
    involved = {(number, each) for number, *pair in talks for each in pair}
    graph, node_at, uses = networkx.DiGraph(), {}, Counter[str]()
    for person in people:
        if (person.named and person.quotes) or not involved.isdisjoint(person.places):
            name = _plain(person.name)
            uses[name] += 1
            node = name if uses[name] == 1 else f"{name} #{uses[name]}"
            values = ((key, getattr(person, key)) for key in _FIELDS)
            graph.add_node(node, label=name, **{k: _plain(v) for k, v in values if v is not None})
            node_at.update(dict.fromkeys(involved.intersection(person.places), node))
    weights = Counter[tuple[str, str]]()
    for (number, speaker, addressee), count in talks.items():
        weights[node_at[number, speaker], node_at[number, addressee]] += count
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items() if a != b)
    if graph and not graph.number_of_edges():
        log.warning(
            "the graph has no edges, since no quote has a known addressee. News seldom has one, "
            "and release 0.1 stored none"
        )
    networkx.write_graphml(graph, stream)


def _plain(value: Any) -> Any:
    return _NOT_IN_XML.sub("\ufffd", value) if isinstance(value, str) else value
