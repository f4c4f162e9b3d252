"""What a format's writer is told about the output that it adds to."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..documents import Record


class Earlier(NamedTuple):
    path: Path
    # Takes a record as the format's `read` gives it. No failure is kept: those that still stand
    # are among the new records.
    keeps: Callable[[Record], bool]
