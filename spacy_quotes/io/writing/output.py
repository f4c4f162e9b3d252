"""Where records go: a file that can be resumed, or a stream."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path

from ..documents import Record
from ..errors import UsageError, describe
from ..resuming.revisions import Revisions, handle
from .earlier import Earlier
from .files import journal_paths, locked
from .formats import Format
from .journal import Journal

log = logging.getLogger(__name__)


class StreamOutput:
    """Standard output, a pipe or a device."""

    def __init__(self, path: Path | None, output_format: Format) -> None:
        self._path, self._format = path, output_format

    def stored(self) -> Iterator[Record]:
        return iter(())

    def write(self, records: Iterable[Record], sources: Iterable[str] = ()) -> None:
        assert self._format.write, "choose_format refuses a stream for it"
        with self._path.open("wb") if self._path else nullcontext(sys.stdout.buffer) as stream:
            self._format.write(records, stream, None)
            stream.flush()


class FileOutput:
    """Records go to a journal as they come, and the file is made from it in one step at the end.

    JSON Lines is its own journal, unless it is to replace an older file.
    """

    def __init__(self, path: Path, output_format: Format, *, resume: bool) -> None:
        self.path, self._format, self.resumes = path, output_format, resume
        adding, overwriting = journal_paths(path)
        self._replaces_file = overwriting.exists() if resume else _has_content(path)
        if self._replaces_file:
            self._journal = Journal(overwriting)
        else:
            self._journal = Journal(path if output_format.is_journal else adding)
        self._adds_to_file = self._journal.path == adding and resume and _has_content(path)
        self._revisions = Revisions()
        self._offset = 0  # how many records come before the journal's
        for record in self._in_file():
            self._revisions.note(record)
            self._offset += 1
        for record in self._journal.recover() if resume else ():
            self._revisions.note(record)

    def stored(self) -> Iterator[Record]:
        """The documents that are done."""
        if self.resumes:
            yield from filter(self._earlier().keeps, self._in_file()) if self._adds_to_file else ()
            yield from (record for record in self._in_journal() if "error" not in record)

    def write(self, records: Iterable[Record], sources: Iterable[str] = ()) -> None:
        """`sources` are the inputs that the records come from, whose mended failures go."""
        if not self.resumes:
            for path in journal_paths(self.path):
                path.unlink(missing_ok=True)
        self._journal.append(self._revisions.news(records))
        self._revisions.drop_mended(sources)
        if self._journal.path == self.path and not self._revisions.outdates_any:
            return
        failures = self._revisions.failures
        if self._replaces_file and failures and all("error" in each for each in self._journal):
            self._journal.path.unlink()
            log.warning(f"nothing could be read, so {self.path} is left as it was")
            return
        new: Iterable[Record] = self._in_journal()
        if not self._format.is_journal:
            new = chain((record for record in new if "error" not in record), failures)
        earlier = self._earlier() if self._adds_to_file else None
        self._format.save(new, self.path, earlier)
        if self._journal.path != self.path:
            self._journal.path.unlink()

    def _in_journal(self) -> Iterator[Record]:
        for number, record in enumerate(self._journal, self._offset + 1):
            if self._revisions.stands(record, number):
                record.pop("replaces", None)
                yield record

    def _in_file(self) -> Iterator[Record]:
        try:
            yield from (
                self._format.read(self.path) if self._adds_to_file and self._format.read else ()
            )
        except Exception as error:  # any file may be there, and each parser has its own errors
            raise UsageError(
                f"cannot resume {self.path}: it is not this command's output in this format "
                f"({describe(error)})"
            ) from None

    def _earlier(self) -> Earlier:
        # A run may have died between replacing the file and removing the journal.
        again = set(map(handle, self._journal))

        def keeps(record: Record) -> bool:
            stands = "error" not in record and self._revisions.stands(record)
            return stands and handle(record) not in again

        return Earlier(self.path, keeps)


@contextmanager
def open_output(
    path: Path | None, output_format: Format, *, resume: bool = False, overwrite: bool = False
) -> Iterator[StreamOutput | FileOutput]:
    """Claims the output. What it holds stays until a `write` has ended."""
    if path and path.is_dir():
        raise UsageError(f"{path} is a folder; -o takes the name of a file")
    if path is None or (path.exists() and not path.is_file()):
        if resume:
            raise UsageError("--resume needs a file to go on with; name it with -o")
        yield StreamOutput(path, output_format)
        return
    if resume and not output_format.can_resume:
        raise UsageError(
            f"{output_format.name} cannot be added to. Keep the results as JSON Lines or SQLite, "
            "and make it from those with spacy-quotes convert"
        )
    path = path.resolve() if path.is_symlink() else path
    if not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
    with locked(path):
        for existing in (path, *journal_paths(path)):
            if _has_content(existing) and not resume and not overwrite:
                raise UsageError(f"{existing} exists. Add to it with --resume, or use --overwrite")
        yield FileOutput(path, output_format, resume=resume)


def write_whole(
    records: Iterable[Record], path: Path | None, output_format: Format, *, overwrite: bool
) -> None:
    """For records that are quick to make again, and so need no journal."""
    if path and path.is_file() and _has_content(path) and not overwrite:
        raise UsageError(f"{path} exists. Replace it with --overwrite")
    with open_output(path, output_format, overwrite=overwrite) as output:
        if isinstance(output, StreamOutput):
            output.write(records)
            return
        output_format.save(records, output.path)
        for journal in journal_paths(output.path):
            journal.unlink(missing_ok=True)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
