"""The options that several commands share."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..io.errors import UsageError
from ..io.writing.formats import FORMATS

StoredResults = Annotated[
    list[str],
    Argument(metavar="RESULTS...", help="Files that extract wrote, or - for standard input."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
FormatName = Annotated[
    str | None,
    Option("--format", metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by FILE's suffix."),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace FILE if it exists.")]
Pipeline = Annotated[
    str | None, Option("--pipeline", metavar="PATH", help="A saved spaCy pipeline, or a .cfg file.")
]
Threshold = Annotated[
    float | None,
    Option("--threshold", metavar="X", help="Name no speaker below this confidence, from 0 to 1."),
]
CorrectionsFile = Annotated[
    Path | None,
    Option("--corrections", metavar="FILE", help="Right speakers and false quotes, as JSON Lines."),
]


def output_path(output: Path | None, inputs: Iterable[str | Path | None]) -> Path | None:
    """None for standard output."""
    if output is None or output == Path("-"):
        return None
    for name in filter(None, inputs) if output.is_file() else ():
        is_same = (
            _is_standard_input(output)
            if name == "-"
            else Path(name).exists() and output.samefile(name)
        )
        if is_same:
            raise UsageError(f"{output} is both an input and the output; write to another file")
    return output


def _is_standard_input(path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    except (OSError, ValueError):  # it is not a file
        return False


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise UsageError(f"--threshold must be from 0 to 1, such as 0.9, not {threshold:g}")


def pipeline_path(pipeline: str | None) -> str | None:
    """Absolute, since a cluster's workers have working folders of their own."""
    if pipeline == "":  # as from a shell variable that is not set
        raise UsageError("--pipeline is empty; leave it out to use the default pipeline")
    return str(Path(pipeline).resolve()) if pipeline and Path(pipeline).exists() else pipeline
