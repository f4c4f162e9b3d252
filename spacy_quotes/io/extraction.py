"""One run, from its inputs to its output."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Protocol

from .documents import Item, Record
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
    *,
    fetch_articles: bool = False,
) -> None:
    positions: deque[int] = deque()  # reading runs ahead of the records

    def placed(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            positions.append(inputs.bytes_read)
            yield item

    def observed(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            yield record
            observer.finished(record, positions.popleft())

    with closing(Ledger(output.stored(), fetching=fetch_articles)) as ledger:
        items = placed(ledger.to_do(inputs, observer.skipped))
        if fetch_articles:
            from .fetching.articles import with_article

            items = (
                with_article(item, allow_private=inputs.options.allow_private) for item in items
            )
        output.write(observed(engine(items)), inputs.sources)
