"""Writing a file so that neither a crash nor another run can spoil it."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import UsageError, describe


def journal_paths(path: Path) -> tuple[Path, Path]:
    """For the records that are to be added to a file, and for those that are to replace it."""
    return path.parent / f"{path.name}.partial", path.parent / f"{path.name}.new.partial"


def hidden_path(path: Path, purpose: str) -> Path:
    """A hidden companion of the file, which reading its folder leaves out."""
    return path.with_name(f".{path.name}.{purpose}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system's own lock, which ends with its process, however that ends."""
    from filelock import FileLock, Timeout

    lock = FileLock(hidden_path(path, "lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UsageError(f"another run is writing {path}") from None
    except OSError as error:
        raise UsageError(f"cannot write in {path.parent}: {describe(error)}") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes it on release instead
            hidden_path(path, "lock").unlink()
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file changes all at once, or not at all."""
    draft = hidden_path(path, "draft")
    try:
        with draft.open("wb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
