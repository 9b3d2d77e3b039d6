"""Streams of Arrow batches, for the engines that do not speak Arrow themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import duckdb
import pyarrow as pa

from early_warning.warehouse import FileQuery
from early_warning.warehouse.tables import BATCH_ROWS


def reader_of(
    rows: Iterator[tuple[Any, ...]], schema: pa.Schema, batch_size: int
) -> pa.RecordBatchReader:
    """An engine's rows, fetched only as each batch is asked for."""

    def batches() -> Iterator[pa.RecordBatch]:
        while batch := list(islice(rows, batch_size)):
            yield pa.record_batch(list(zip(*batch, strict=True)), schema=schema)

    return pa.RecordBatchReader.from_batches(schema, batches())


@contextmanager
def batches_of(result: pa.Table | FileQuery) -> Iterator[pa.RecordBatchReader]:
    """A model's result. It passes through DuckDB, and so gets the types it would have there."""
    if not isinstance(result, FileQuery):
        result = FileQuery("from model_result", {"model_result": result})
    with duckdb.connect() as connection, result.sql_on(connection) as sql:
        connection.execute("set timezone = 'UTC'")
        reader = connection.sql(sql).to_arrow_reader(BATCH_ROWS)
        yield reader.cast(pa.schema(_in_microseconds(field) for field in reader.schema))


def _in_microseconds(field: pa.Field) -> pa.Field:
    """Neither engine reads any other unit."""
    is_timestamp = pa.types.is_timestamp(field.type)
    return field.with_type(pa.timestamp("us", field.type.tz)) if is_timestamp else field
