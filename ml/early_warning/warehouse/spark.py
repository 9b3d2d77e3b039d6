"""Streams a Python model's refs out of Spark, and its result into a Parquet table."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.fs import FileSystem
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


def store(connection: Any, result: pa.Table | FileQuery, *, name: str) -> None:
    """Write straight into the table's folder: `createDataFrame` would hold every row in memory."""
    session = _session()
    with batches_of(result) as batches:
        columns = from_arrow_schema(batches.schema, prefer_timestamp_ntz=True)
        session.catalog.createTable(name, source="parquet", schema=columns)
        described = json.loads(session.sql(f"describe extended {name} as json").collect()[0][0])
        filesystem, folder = FileSystem.from_uri(quote(described["location"], safe=":/@"))
        path = f"{folder}/rows.parquet"
        with pq.ParquetWriter(path, batches.schema, filesystem=filesystem) as writer:
            for batch in batches:
                writer.write_batch(batch)
    session.catalog.refreshTable(name)


def _session() -> SparkSession:
    """The one that dbt-spark started. Its connection object does not hold it."""
    return SparkSession.active()
