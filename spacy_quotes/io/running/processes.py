"""Workers on this machine."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from loky import BrokenProcessPool, get_reusable_executor

from ..documents import Item
from ..errors import RunError
from .worker import Job, prepare, process_to_json


class Processes:
    lost: type[BaseException] = BrokenProcessPool

    def __init__(self, job: Job, count: int) -> None:
        self._job, self._count = job, count
        try:
            for future in [self._submit(prepare) for _ in range(count)]:
                future.result()
        except BaseException as error:
            self.close()
            if isinstance(error, BrokenProcessPool):
                raise RunError("a worker died at its start; try fewer --processes") from None
            raise

    def count(self) -> int:
        return self._count

    def submit(self, batch: Sequence[Item]) -> Future[str]:
        return self._submit(process_to_json, batch)

    def close(self) -> None:
        # After Ctrl-C, nobody wants to wait for the novel that a worker has begun.
        self._pool.shutdown(kill_workers=True)

    def _submit(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """loky gives the same pool each time, or a new one once a worker has died."""
        self._pool = get_reusable_executor(
            self._count, context="spawn", timeout=None, initializer=_follow_parent
        )
        try:
            return self._pool.submit(work, self._job, *arguments)
        except BrokenProcessPool:  # it has died just now
            return self._submit(work, *arguments)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even when it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
