"""Parquet: one document a row."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...documents import Item
from ...errors import InputError, damaged
from ..fields import check_names, documents
from ..input_stream import InputStream
from ..json_values import plain_value

_BATCH_ROWS = 64


def read(stream: InputStream) -> Iterator[Item]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError('Parquet needs PyArrow: pip install ".[parquet]" in the clone') from None

    def rows() -> Iterator[Any]:
        with damaged("Parquet file"):
            file = ParquetFile(stream.read_file())
            check_names(file.schema_arrow.names, stream.options)
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                yield from map(plain_value, batch.to_pylist())

    yield from documents(enumerate(rows(), 1), stream.options, stream.name, "row")
