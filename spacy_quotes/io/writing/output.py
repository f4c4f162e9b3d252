"""Where records go: a file that can be resumed, or a stream."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ..documents import Record
from ..errors import UsageError, describe
from .files import journal_path, locked, replacing
from .formats import Format
from .journal import Journal


class StreamOutput:
    """Standard output, a pipe or a device."""

    def __init__(self, path: Path | None, output_format: Format) -> None:
        self._path, self._format = path, output_format

    def is_done(self, id_: str | int) -> bool:
        return False

    def write(self, records: Iterable[Record]) -> None:
        with self._path.open("wb") if self._path else nullcontext(sys.stdout.buffer) as stream:
            self._format.write(records, stream, None)
            stream.flush()


class FileOutput:
    """JSON Lines grows as the run goes. Other formats are made from a journal at its end."""

    def __init__(self, path: Path, output_format: Format, *, resume: bool) -> None:
        self._path, self._format = path, output_format
        self._journal_path = path if output_format.is_journal else journal_path(path)
        self._journal = Journal(self._journal_path) if resume else None
        adds_to_earlier = resume and not output_format.is_journal and _has_content(path)
        self._earlier = path if adds_to_earlier else None
        self._earlier_ids = self._read_ids()

    def is_done(self, id_: str | int) -> bool:
        in_journal = self._journal is not None and str(id_) in self._journal.done
        return in_journal or str(id_) in self._earlier_ids

    def write(self, records: Iterable[Record]) -> None:
        journal = self._journal or self._start_afresh()
        journal.append(records)
        if self._format.is_journal:
            return
        # A run may have died between replacing the output and removing the journal.
        new = (record for record in journal if str(record["id"]) not in self._earlier_ids)
        with replacing(self._path) as draft:
            (self._format.write_file or self._format.write)(new, draft, self._earlier)
        journal.path.unlink()

    def _start_afresh(self) -> Journal:
        """Empties the output now, or resuming this run would keep what it was to replace."""
        if self._path.exists():
            self._path.write_bytes(b"")
        journal_path(self._path).unlink(missing_ok=True)
        return Journal(self._journal_path)

    def _read_ids(self) -> set[str]:
        if not self._earlier or not self._format.read_ids:
            return set()
        try:
            return self._format.read_ids(self._earlier)
        except Exception as error:  # any file may be there, and each parser has its own errors
            raise UsageError(
                f"cannot resume {self._path}: it is not this command's output in this format "
                f"({describe(error)})"
            ) from None


@contextmanager
def open_output(
    path: Path | None, output_format: Format, *, resume: bool = False, overwrite: bool = False
) -> Iterator[StreamOutput | FileOutput]:
    """Claims the output. What it holds is not replaced before the first `write`."""
    if path and path.is_dir():
        raise UsageError(f"{path} is a folder; -o takes the name of a file")
    if path is None or (path.exists() and not path.is_file()):
        if resume:
            raise UsageError("--resume needs a file to go on with; name it with -o")
        yield StreamOutput(path, output_format)
        return
    path = path.resolve() if path.is_symlink() else path
    if not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
    with locked(path):
        for existing in (path, journal_path(path)):
            if _has_content(existing) and not resume and not overwrite:
                raise UsageError(f"{existing} exists. Add to it with --resume, or use --overwrite")
        yield FileOutput(path, output_format, resume=resume)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
