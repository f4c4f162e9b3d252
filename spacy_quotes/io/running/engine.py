"""Choosing where the documents are processed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from ..documents import Item, Record
from . import cluster
from .ordering import in_order
from .worker import Job, prepare, process

Engine = Callable[[Iterable[Item]], Iterator[Record]]


@contextmanager
def start_engine(job: Job, processes: int = 1, scheduler: str | None = None) -> Iterator[Engine]:
    """Loads the pipeline first, so that a wrong one is refused before anything is written."""
    if scheduler:
        with cluster.connect(scheduler, job) as workers:
            yield partial(in_order, workers)
    elif processes > 1:
        from .processes import Processes

        with closing(Processes(job, processes)) as pool:
            yield partial(in_order, pool)
    else:
        prepare(job)
        yield lambda items: (record for item in items for record in process(job, [item]))
