"""`spacy-quotes convert`: stored results in another format, corrected or filtered."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Annotated

from typer import Option

from ..io.correcting import Corrections
from ..io.documents import Record
from ..io.errors import UsageError
from ..io.stored import conversion
from ..io.stored.results import Results
from ..io.stored.selection import Selection
from ..io.writing.formats import choose_format
from ..io.writing.output import write_whole
from ..results.storage import QUOTE_TYPES
from ..results.wording import has_words
from . import options
from .exits import exit_if_unreadable, explaining_errors
from .progress import Progress, showing_warnings


def convert(
    arguments: options.StoredResults,
    output: options.Output = None,
    format_name: options.FormatName = None,
    overwrite: options.Overwrite = False,
    speaker: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Keep this speaker's quotes. It may be given several times."),
    ] = None,
    contains: Annotated[
        str | None, Option(metavar="WORDS", help="Keep the quotes that have these words in a row.")
    ] = None,
    types: Annotated[
        str | None, Option(metavar="NAMES", help=f"Keep these of {','.join(QUOTE_TYPES)}.")
    ] = None,
    threshold: options.Threshold = None,
    corrections: options.CorrectionsFile = None,
) -> None:
    """Turn stored results into another format, and correct or filter them. No model runs."""
    with explaining_errors(output, can_resume=False), showing_warnings():
        path = options.output_path(output, [*arguments, corrections])
        options.check_threshold(threshold)
        selection = _selection(speaker or [], contains, types)
        output_format = choose_format(format_name, path, terminal=sys.stdout.isatty())
        if output_format.name == "script":  # it has every best guess, and so must --speaker
            threshold = 0
        fixes = Corrections(corrections)
        with Results(arguments, with_docs=output_format.needs_doc) as results:
            records = conversion.convert(results, fixes, threshold, selection)
            if output_format.needs_text:
                records = conversion.with_texts(records, output_format.name)
            write_whole(
                _counted(records, to_file=bool(path)), path, output_format, overwrite=overwrite
            )
        fixes.report()
    exit_if_unreadable(results.unreadable)


def _selection(speakers: list[str], phrase: str | None, types: str | None) -> Selection:
    for option, given in (*(("--speaker", name) for name in speakers), ("--contains", phrase)):
        if given is not None and not has_words(given):
            raise UsageError(f"{option} needs a word, not {given!r}")
    wanted = [] if types is None else types.lower().replace(",", " ").split() or [types]
    if unknown := [each for each in wanted if each not in QUOTE_TYPES]:
        raise UsageError(f"--types takes any of {','.join(QUOTE_TYPES)}, not {unknown[0]!r}")
    return Selection(speakers, phrase, wanted)


def _counted(records: Iterable[Record], *, to_file: bool) -> Iterator[Record]:
    show_bar = sys.stderr.isatty() and (to_file or not sys.stdout.isatty())
    with closing(Progress(None, show_bar=show_bar)) as progress:
        for record in records:
            yield record
            if "error" not in record:  # `extract` has told of it
                progress.finished(record, 0)
