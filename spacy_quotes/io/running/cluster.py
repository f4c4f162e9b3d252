"""Workers on a Dask cluster. Dask itself reruns the batches of a worker that dies."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from ..documents import Item
from ..errors import RunError, UsageError, describe
from .worker import Job, prepare, process_to_json

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10


class Cluster:
    def __init__(self, client: Any, job: Job) -> None:
        from distributed import KilledWorker

        self.lost: type[BaseException] = KilledWorker
        self._client, self._job = client, job

    def count(self) -> int:
        try:
            return max(len(self._client.nthreads()), 1)
        except (OSError, AttributeError):  # Dask has dropped its scheduler, as the futures will say
            return 1

    def submit(self, batch: Sequence[Item]) -> Any:
        return self._client.submit(process_to_json, self._job, batch, pure=False)


@contextmanager
def connect(address: str, job: Job) -> Iterator[Cluster]:
    try:
        from distributed import Client
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    except ImportError:
        raise UsageError('--scheduler needs Dask: pip install ".[cluster]" in the clone') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {describe(error)}") from None
    with client:
        try:
            if not client.nthreads():
                log.warning(f"waiting for the first worker to join {address}")
                client.wait_for_workers(1)
            _prepare_workers(client, job)
            yield Cluster(client, job)
        except (CancelledError, ClosedClientError, CommClosedError):
            # Dask would add the tracebacks of its attempts to reconnect.
            logging.getLogger("distributed").setLevel(logging.CRITICAL)
            raise RunError(f"the connection to the scheduler at {address} was lost") from None


def _prepare_workers(client: Any, job: Job) -> None:
    try:
        client.submit(prepare, job, pure=False).result()
    except UsageError as error:
        raise UsageError(f"on the cluster, {error}") from None
    except Exception as error:
        raise UsageError(
            f"the cluster cannot run the job ({describe(error)}). "
            "Its scheduler and workers need the same release of spacy-quotes"
        ) from None
