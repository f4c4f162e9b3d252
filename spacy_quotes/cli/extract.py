"""`spacy-quotes extract`: its options, and how they are put together."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..io import extraction
from ..io.correcting import Corrections
from ..io.errors import UsageError
from ..io.reading.cast_file import read_cast
from ..io.reading.format_detection import READERS
from ..io.reading.inputs import Inputs
from ..io.reading.options import ReadOptions
from ..io.reading.text import text_encoding
from ..io.running.engine import start_engine
from ..io.running.worker import Job
from ..io.stored.recorrecting import recorrected
from ..io.writing.formats import choose_format
from ..io.writing.output import open_output
from . import options
from .exits import INCOMPLETE, explaining_errors
from .progress import Progress, say, showing_warnings


def extract(
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="INPUT", help="Files, folders, URLs, or - for standard input."),
    ] = None,
    output: options.Output = None,
    format_name: options.FormatName = None,
    resume: Annotated[
        bool, Option("--resume", help="Add to FILE, and skip or replace the documents that it has.")
    ] = False,
    overwrite: options.Overwrite = False,
    characters: Annotated[
        Path | None,
        Option(metavar="FILE", help='The cast: the CSV of `people`, or [{"name": "Jane Eyre"}].'),
    ] = None,
    corrections: options.CorrectionsFile = None,
    threshold: options.Threshold = None,
    pipeline: options.Pipeline = None,
    processes: Annotated[int, Option(metavar="N", min=1, help="Work in N processes.")] = 1,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.")
    ] = None,
    input_format: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(READERS)}. Default: detected.")
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The inputs' encoding. Default: detected.")
    ] = None,
    text_field: Annotated[
        str | None, Option(metavar="NAME", help="The field or column with the text.")
    ] = None,
    id_field: Annotated[
        str | None, Option(metavar="NAME", help="The field or column with the id.")
    ] = None,
    fetch_articles: Annotated[
        bool, Option("--fetch-articles", help="Read the page that each feed item links to.")
    ] = False,
    allow_private: Annotated[
        bool, Option("--allow-private", help="Let links and redirects lead to private addresses.")
    ] = False,
) -> None:
    """Find the quotes in texts, tables, pages, books and feeds, and who said them."""
    with explaining_errors(output), showing_warnings():
        path = options.output_path(output, [characters, corrections])
        options.check_threshold(threshold)
        _check_choice("--input-format", input_format, list(READERS))
        if resume and overwrite:
            raise UsageError("--resume and --overwrite exclude each other")
        if scheduler and processes > 1:
            raise UsageError("--processes and --scheduler exclude each other")
        if not arguments and sys.stdin.isatty():
            raise UsageError("name a file, a folder or a URL, or pipe a text in. See --help")

        reading = ReadOptions(input_format, _known(encoding), text_field, id_field, allow_private)
        inputs = Inputs(arguments or ["-"], reading, output=path)
        output_format = choose_format(format_name, path, terminal=sys.stdout.isatty())
        cast, fixes = read_cast(characters) if characters else None, Corrections(corrections)
        job = Job(options.pipeline_path(pipeline), cast, output_format.needs_doc, threshold)
        show_bar = sys.stderr.isatty() and (path is not None or not sys.stdout.isatty())
        total_bytes = inputs.total_bytes if show_bar else None
        with (
            open_output(path, output_format, resume=resume, overwrite=overwrite) as target,
            start_engine(job, processes, scheduler) as engine,
            closing(Progress(total_bytes, show_bar=show_bar)) as progress,
        ):
            extraction.extract(
                inputs,
                engine,
                target,
                progress,
                fixes,
                recorrected=recorrected(target, output_format, fixes),
                fetch_articles=fetch_articles,
            )
        fixes.report()
        if progress.already_done and resume and (characters or threshold is not None):
            say("Note: --characters and --threshold do not change the documents already done")
    if progress.failed:
        raise typer.Exit(INCOMPLETE)


def _check_choice(option: str, value: str | None, choices: list[str]) -> None:
    if value is not None and value not in choices:
        raise UsageError(f"{option} must be one of {', '.join(choices)}, not {value}")


def _known(encoding: str | None) -> str | None:
    known = encoding and text_encoding(encoding)
    if encoding and not known:
        raise UsageError(f"--encoding {encoding} is unknown; try one such as utf-8 or cp1252")
    return known
