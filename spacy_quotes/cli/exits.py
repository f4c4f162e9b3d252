"""From what ended a run to a message and an exit status."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from ..io.errors import RunError, UsageError, describe
from .progress import say

INCOMPLETE, WRONG_CALL, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141


@contextmanager
def explaining_errors(output: Path | None, *, can_resume: bool = True) -> Iterator[None]:
    output = None if output == Path("-") else output
    advice = ". Run it again with --resume to go on" if output and can_resume else ""
    try:
        yield
    except UsageError as error:
        say(f"Error: {error}")
        raise typer.Exit(WRONG_CALL) from None
    except BrokenPipeError:  # as after `| head`
        _discard_standard_output()
        raise typer.Exit(BROKEN_PIPE) from None
    except RunError as error:
        say(f"Stopped: {error}{advice}")
        raise typer.Exit(INCOMPLETE) from None
    except OSError as error:  # reading turns its own errors into failures
        say(f"Stopped: cannot write {output or 'the output'}: {describe(error)}{advice}")
        if output is None:
            _discard_standard_output()
        raise typer.Exit(INCOMPLETE) from None
    except KeyboardInterrupt:
        say(f"Interrupted{advice}")
        raise typer.Exit(INTERRUPTED) from None


def exit_if_unreadable(causes: dict[str, str]) -> None:
    for place, cause in causes.items():
        say(f"Failed: {place}: {cause}")
    if causes:
        raise typer.Exit(INCOMPLETE)


def _discard_standard_output() -> None:
    """Python would otherwise try the failed write again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
