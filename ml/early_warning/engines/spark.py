"""Streams a Python model's refs out of Spark's Parquet files, and its result into a new one.

Going through Spark itself would hold each partition whole in the driver's memory.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from pyarrow.fs import FileSystem
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from early_warning.engines import FileQuery
from early_warning.engines.batches import batches_of


@dataclass(frozen=True)
class Table:
    connection: Any
    name: str

    def to_arrow_reader(self, batch_size: int) -> pa.RecordBatchReader:
        table = _session().table(self.name)
        schema = to_arrow_schema(table.schema)
        batches = _batches(sorted(table.inputFiles()), schema, batch_size)
        return pa.RecordBatchReader.from_batches(schema, batches)


def _batches(files: list[str], schema: pa.Schema, batch_size: int) -> Iterator[pa.RecordBatch]:
    """Read under the table's schema, so a column is null in the files that are older than it."""
    for uri in files:
        filesystem, path = FileSystem.from_uri(uri)
        file = ds.dataset(path, schema=schema, filesystem=filesystem)
        yield from file.to_batches(batch_size=batch_size, batch_readahead=1)


def store(connection: Any, result: pa.Table | FileQuery, *, name: str) -> None:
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
