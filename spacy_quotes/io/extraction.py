"""One run, from its inputs to its output."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import Protocol

from .correcting import Corrections
from .documents import Document, Item, Record
from .reading.inputs import Inputs
from .resuming.ledger import Ledger
from .running.engine import Engine
from .writing.output import FileOutput, StreamOutput


class Observer(Protocol):
    def skipped(self) -> None: ...

    def finished(self, record: Record, bytes_read: int) -> None: ...


def extract(
    inputs: Inputs,
    engine: Engine,
    output: FileOutput | StreamOutput,
    observer: Observer,
    corrections: Corrections,
    *,
    recorrected: Iterable[Record] = (),
    fetch_articles: bool = False,
) -> None:
    positions: deque[int] = deque()  # reading runs ahead of the records

    def placed(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            positions.append(inputs.bytes_read)
            if corrections and isinstance(item, Document):
                item = replace(item, corrections=corrections.fields_for(item.id))
            yield item

    def observed(records: Iterable[Record]) -> Iterator[Record]:
        for record in map(corrections.apply, records):
            yield record
            observer.finished(record, positions.popleft())

    with closing(Ledger(output.stored(), fetching=fetch_articles)) as ledger:
        items = placed(ledger.to_do(inputs, observer.skipped))
        if fetch_articles:
            from .fetching.articles import with_article

            items = (
                with_article(item, allow_private=inputs.options.allow_private) for item in items
            )
        output.write(chain(recorrected, observed(engine(items))), inputs.sources)
