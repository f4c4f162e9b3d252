"""One run, from its inputs to its output."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain
from math import inf
from typing import Protocol

from .correcting import Corrections
from .documents import Document, Item, Record
from .fetching.articles import with_article
from .fetching.memory import remembering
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
    pending: deque[tuple[str, int]] = deque()  # reading runs ahead of the records
    with_failures: set[str] = set()

    def noted(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if corrections and isinstance(item, Document):
                item = replace(item, corrections=corrections.fields_for(item.id))
            pending.append((item.source, inputs.bytes_read))
            yield with_article(item, inputs.downloader) if fetch_articles else item

    def observed(records: Iterable[Record]) -> Iterator[Record]:
        for record in map(corrections.apply, records):
            yield record
            source, position = pending.popleft()
            with_failures.update([source] if "error" in record else [])
            observer.finished(record, position)

    written = inf
    with ExitStack() as stack:
        if isinstance(output, FileOutput):
            written = output.path.stat().st_mtime if output.path.exists() else inf
            inputs.memory = stack.enter_context(remembering(output.path, resume=output.resumes))
        ledger = Ledger(output.stored(), fetching=fetch_articles, written=written)
        items = noted(stack.enter_context(closing(ledger)).to_do(inputs, observer.skipped))
        output.write(chain(recorrected, observed(engine(items))), inputs.sources)
        inputs.read_again(with_failures)
