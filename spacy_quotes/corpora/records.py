"""A user's corrected results as training data."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc

from ..io.correcting import Corrections
from ..io.documents import Record
from ..io.errors import UsageError
from ..io.reading.own_output import is_output
from ..io.stored.results import Results
from ..results.cast import parse_cast
from ..results.corrections.naming import CORRECTION
from ..results.record import set_record
from ..stage import check_choice
from .gold import ATTRIBUTIONS, gold_doc, write_docs

log = logging.getLogger(__name__)


def convert_records(
    records: Path, output: Path, genre: str = "news", corrections: str = ""
) -> None:
    """Write RECORDS to a DocBin for training. With corrections, only the documents they change."""
    check_choice("genre", genre, ("news", "fiction"))
    try:
        write_docs(_record_docs(_records(records, corrections), records, genre), output)
    except UsageError as error:
        raise ValueError(str(error)) from None


def _records(path: Path, corrections_file: str) -> Iterator[Record]:
    # Records that were written by hand have no `format`.
    if path.suffix == ".jsonl" and not corrections_file and not is_output(path):
        yield from srsly.read_jsonl(path)
        return
    corrections = Corrections(Path(corrections_file) if corrections_file else None)
    with Results([str(path)]) as results:
        for record in map(corrections.apply, results):
            # No one is known to have checked a document without a correction.
            evidence = [quote["evidence"] for quote in record.get("quotes", ())]
            if not corrections or CORRECTION in evidence or record.get("rejected"):
                yield record
    for place, cause in results.unreadable.items():
        raise ValueError(f"{place}: {cause}")
    corrections.report()


def _record_docs(records: Iterable[Record], path: Path, genre: str) -> Iterator[Doc]:
    for number, record in enumerate(records, 1):
        place = f"{path}, record {number}"
        try:
            if "error" in record:
                continue
            if record.get("filtered"):
                raise ValueError("convert left out some of its quotes, and training needs them all")
            name = str(record.get("id", number))
            doc = gold_doc(record["text"], id=name, genre=genre, complete=[ATTRIBUTIONS])
            doc._.characters = record.get("characters")
            parse_cast(doc._.characters)
            set_record(doc, record)
        except KeyError as error:
            raise ValueError(f"{place}: {error} is missing") from None
        except (AttributeError, TypeError, ValueError) as error:
            raise ValueError(f"{place}: {error}") from None
        _warn_of_ignored_names(record, place)
        yield doc


def _warn_of_ignored_names(record: dict[str, Any], place: str) -> None:
    """Changing only the name in a quote looks like a correction, and is none."""
    names = {speaker["id"]: speaker["name"] for speaker in record.get("speakers", [])}
    for speaker in filter(None, (quote.get("speaker") for quote in record["quotes"])):
        listed = names[speaker["id"]]
        if speaker.get("name", listed) != listed:
            log.warning(
                f"{place}: a quote names {speaker['name']!r}, but its speaker's id decides, "
                f"and {speaker['id']} is {listed!r}"
            )
