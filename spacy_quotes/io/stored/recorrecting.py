"""Corrections for the documents that `--resume` skips, which need no model."""

from __future__ import annotations

from copy import deepcopy

from ..correcting import Corrections
from ..documents import Record
from ..errors import UsageError
from ..resuming.revisions import handle
from ..writing.formats import Format
from ..writing.output import FileOutput, StreamOutput
from .results import Results


def recorrected(
    output: FileOutput | StreamOutput, output_format: Format, corrections: Corrections
) -> list[Record]:
    """The records of the file that change, each to replace its older self."""
    if not corrections or isinstance(output, StreamOutput) or not output.path.exists():
        return []
    concerned = {handle(stub) for stub in output.stored() if corrections.concern(stub["id"])}
    if not concerned:
        return []
    if not output_format.keeps_records:
        raise UsageError(
            f"a {output_format.name} that is written cannot be corrected; use --overwrite in place "
            "of --resume"
        )
    changed = []
    with Results([str(output.path)], with_docs=True) as results:
        for record in results:
            if "error" not in record and handle(record) in concerned:
                new = corrections.apply(deepcopy(record))
                if new != record:
                    changed.append(new | {"replaces": handle(record)})
    return changed
