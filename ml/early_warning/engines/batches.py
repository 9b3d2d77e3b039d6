"""A Python model's result as a stream, for the engines that cannot scan files themselves."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import pyarrow as pa

from early_warning.engines import FileQuery
from early_warning.tables import BATCH_ROWS


@contextmanager
def batches_of(result: pa.Table | FileQuery) -> Iterator[pa.RecordBatchReader]:
    """The rows in batches. They pass through DuckDB, and so get the types they would have there."""
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'UTC'")
        if isinstance(result, FileQuery):
            rows = connection.sql(result.sql)
        else:
            rows = connection.from_arrow(result)
        reader = rows.to_arrow_reader(BATCH_ROWS)
        yield reader.cast(pa.schema(_in_microseconds(field) for field in reader.schema))


def _in_microseconds(field: pa.Field) -> pa.Field:
    """Neither engine reads any other unit."""
    is_timestamp = pa.types.is_timestamp(field.type)
    return field.with_type(pa.timestamp("us", field.type.tz)) if is_timestamp else field
