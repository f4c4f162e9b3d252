"""Workers on this machine."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from ..documents import Item, Record
from ..errors import RunError
from .worker import Job, prepare, process


class Processes:
    lost: type[BaseException] = BrokenProcessPool

    def __init__(self, job: Job, count: int) -> None:
        self._job, self._count = job, count
        self._others = set(multiprocessing.active_children())
        self._start()

    def count(self) -> int:
        return self._count

    def submit(self, batch: Sequence[Item]) -> Future[list[Record]]:
        try:
            return self._pool.submit(process, self._job, batch)
        except BrokenProcessPool:
            self.close()
            self._start()
            return self._pool.submit(process, self._job, batch)

    def close(self) -> None:
        # After Ctrl-C, nobody wants to wait for the novel that a worker has begun.
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.terminate()
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> None:
        # Spawned, because a fork would share the output's lock and the encoder's threads.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(self._count, context, initializer=_follow_parent)
        try:
            for future in [self._pool.submit(prepare, self._job) for _ in range(self._count)]:
                future.result()
        except BaseException as error:
            self.close()
            if isinstance(error, BrokenProcessPool):
                raise RunError("a worker died at its start; try fewer --processes") from None
            raise


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even when it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
