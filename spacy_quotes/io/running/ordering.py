"""Records in the order of their documents, whichever worker makes them."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from ..documents import Document, Item, Record

_BATCH_CHARACTERS = 50_000
_BATCH_DOCUMENTS = 32
_BATCHES_A_WORKER = 4


class Workers(Protocol):
    lost: type[BaseException]  # what a future raises when its worker died

    def count(self) -> int: ...

    def submit(self, batch: Sequence[Item]) -> Any:
        """A future of the batch's records, as JSON."""


def in_order(workers: Workers, items: Iterable[Item]) -> Iterator[Record]:
    """Only a few batches a worker are read ahead, which bounds the memory."""
    pending: deque[tuple[list[Item], Any]] = deque()
    for batch in _batches(items):
        pending.append((batch, workers.submit(batch)))
        window = _BATCHES_A_WORKER * workers.count()
        while pending and (len(pending) >= window or pending[0][1].done()):
            yield from _collect(workers, *pending.popleft())
    while pending:
        yield from _collect(workers, *pending.popleft())


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.text) if isinstance(item, Document) else 0
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _collect(workers: Workers, batch: list[Item], future: Any) -> list[Record]:
    try:
        return json.loads(future.result())
    except workers.lost:
        return [_alone(workers, item) for item in batch]


def _alone(workers: Workers, item: Item) -> Record:
    """A document that kills its worker fails by itself. It gets two tries, in case another did."""
    if not isinstance(item, Document):
        return item.to_record()
    for _ in range(2):
        try:
            return json.loads(workers.submit([item]).result())[0]
        except workers.lost:
            continue
    return item.failure("its worker died, perhaps for lack of memory").to_record()
