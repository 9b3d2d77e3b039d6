"""Streams a Python model's refs out of PostgreSQL, and its result in, inside dbt's transaction."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from uuid import uuid4

import pyarrow as pa
from psycopg2.extensions import quote_ident
from pyarrow import csv

from early_warning.errors import EarlyWarningError
from early_warning.warehouse import FileQuery
from early_warning.warehouse.batches import batches_of, reader_of

_MAX_NAME_BYTES = 63
# Each type's name, its fixed number in pg_type, and its like in Arrow.
_TYPES = (
    ("boolean", 16, pa.bool_()),
    ("bigint", 20, pa.int64()),
    ("smallint", 21, pa.int16()),
    ("integer", 23, pa.int32()),
    ("text", 25, pa.string()),
    ("real", 700, pa.float32()),
    ("double precision", 701, pa.float64()),
    ("varchar", 1043, pa.string()),
    ("date", 1082, pa.date32()),
    ("timestamp", 1114, pa.timestamp("us")),
    ("timestamptz", 1184, pa.timestamp("us", "UTC")),
    ("numeric", 1700, pa.float64()),
)
_ARROW_TYPES = {number: arrow for _, number, arrow in _TYPES}
_SQL_TYPES = {arrow: name for name, _, arrow in reversed(_TYPES)} | {pa.int8(): "smallint"}


@dataclass(frozen=True)
class Table:
    connection: Any
    name: str

    def to_arrow_reader(self, batch_size: int) -> pa.RecordBatchReader:
        with self.connection.cursor() as cursor:
            cursor.execute(f"select * from {self.name} limit 0")
            schema = pa.schema(
                (column.name, _ARROW_TYPES[column.type_code]) for column in cursor.description
            )
        return reader_of(self._rows(schema), schema, batch_size)

    def _rows(self, schema: pa.Schema) -> Iterator[tuple[Any, ...]]:
        """A named cursor keeps its rows in the server, and several may be open at once."""
        columns = ", ".join(
            f"cast({quote_ident(field.name, self.connection)} as {_SQL_TYPES[field.type]})"
            for field in schema
        )
        name, outlives_statement = f"ews_{uuid4().hex}", self.connection.autocommit
        with self.connection.cursor(name, withhold=outlives_statement) as cursor:
            cursor.execute(f"select {columns} from {self.name}")
            yield from cursor


def store(connection: Any, result: pa.Table | FileQuery, *, name: str) -> None:
    with batches_of(result) as batches, connection.cursor() as cursor:
        columns = ", ".join(_definition(connection, field) for field in batches.schema)
        cursor.execute(f"create table {name} ({columns})")
        for batch in batches:
            # Arrow quotes all text and leaves a null bare, which is how COPY tells them apart.
            text = BytesIO()
            csv.write_csv(batch, text, csv.WriteOptions(include_header=False))
            text.seek(0)
            cursor.copy_expert(f"copy {name} from stdin (format csv, encoding 'utf8')", text)


def try_lock(connection: Any, schema: str) -> bool:
    """Whether this connection now has the schema's lock, which it keeps until it closes."""
    # The lock is a transaction's, since a pooler would pass a session's on to its next client.
    connection.autocommit = False
    with connection.cursor() as cursor:
        cursor.execute("set local idle_in_transaction_session_timeout = 0")
        key = f"early_warning {schema}"
        cursor.execute("select pg_try_advisory_xact_lock(hashtextextended(%s, 0))", [key])
        return bool(cursor.fetchone()[0])


def _definition(connection: Any, field: pa.Field) -> str:
    if len(field.name.encode()) > _MAX_NAME_BYTES:
        raise EarlyWarningError(
            f"The column name '{field.name}' is longer than {_MAX_NAME_BYTES} bytes, "
            "and PostgreSQL would cut it short. Shorten it in the file."
        )
    return f"{quote_ident(field.name, connection)} {_SQL_TYPES[field.type]}"
