"""`spacy-quotes people`: who is quoted, across all documents."""

from typing import Annotated

from typer import Option

from ..io.stored.results import Results
from ..io.writing.formats import choose_people_format
from ..io.writing.output import write_whole
from . import options
from .exits import exit_if_unreadable, explaining_errors
from .progress import showing_warnings


def people(
    arguments: options.StoredResults,
    output: options.Output = None,
    format_name: Annotated[
        str | None,
        Option("--format", metavar="NAME", help="csv or jsonl. Default: by FILE's suffix, or csv."),
    ] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """List who is quoted in stored results: one row a person or organization."""
    with explaining_errors(output, can_resume=False), showing_warnings():
        path = options.output_path(output, arguments)
        output_format = choose_people_format(format_name, path)
        with Results(arguments) as results:
            write_whole(results, path, output_format, overwrite=overwrite)
    exit_if_unreadable(results.unreadable)
