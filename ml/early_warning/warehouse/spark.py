"""Streams a Python model's refs out of Spark, and its result in, through dbt's session.

Nothing here touches a table's files, so they can be wherever the cluster keeps them.
"""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from early_warning.warehouse import FileQuery
from early_warning.warehouse.batches import batches_of, reader_of


@dataclass(frozen=True)
class Table:
    connection: Any
    name: str

    def to_arrow_reader(self, batch_size: int) -> pa.RecordBatchReader:
        """The driver holds one partition at a time."""
        table = _session().table(self.name)
        rows = table.toLocalIterator()
        return reader_of(rows, to_arrow_schema(table.schema), batch_size)


def store(
    connection: Any, result: pa.Table | FileQuery, *, name: str, file_format: str | None = None
) -> None:
    """Insert one batch at a time, since the driver holds all that it is handed in memory."""
    session = _session()
    with batches_of(result) as batches:
        columns = from_arrow_schema(batches.schema, prefer_timestamp_ntz=True)
        session.catalog.createTable(name, source=file_format, schema=columns)
        for batch in batches:
            rows = session.createDataFrame(pa.Table.from_batches([batch]), columns)
            # Spark would make a tiny file for each core of the cluster.
            rows.coalesce(1).write.insertInto(name)


def _session() -> SparkSession:
    """The one that dbt-spark started. Its connection object does not hold it."""
    return SparkSession.active()
