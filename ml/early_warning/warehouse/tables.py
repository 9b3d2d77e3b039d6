"""The edge between dbt's relations and DataFrames."""

import json
from collections.abc import Iterator
from typing import Any, Protocol

import pandas as pd
import pyarrow as pa

BATCH_ROWS = 100_000


class Relation(Protocol):
    """What `dbt.ref()` returns in this project's Python models, on every engine."""

    def to_arrow_reader(self, batch_size: int) -> pa.RecordBatchReader: ...


def read(relation: Relation) -> pd.DataFrame:
    table = relation.to_arrow_reader(BATCH_ROWS).read_all()
    frame: pd.DataFrame = table.to_pandas(date_as_object=False)
    return frame


def read_narrowed(relation: Relation, columns: list[str]) -> pa.Table:
    """The whole relation, with these columns made 32-bit as they arrive, to halve its memory."""
    reader = relation.to_arrow_reader(BATCH_ROWS)
    schema = pa.schema(
        field.with_type(pa.float32()) if field.name in columns else field for field in reader.schema
    )
    return pa.Table.from_batches((batch.cast(schema) for batch in reader), schema)


def read_in_batches(relation: Relation) -> Iterator[pd.DataFrame]:
    for batch in relation.to_arrow_reader(BATCH_ROWS):
        yield batch.to_pandas(date_as_object=False)


def read_settings(relation: Relation) -> dict[str, Any]:
    """The build's settings, named without their `ews_` prefix. Python models cannot call var()."""
    settings: dict[str, Any] = json.loads(read(relation)["settings"].item())
    return settings


def to_arrow(frames: list[pd.DataFrame], schema: pa.Schema) -> pa.Table:
    """Stack frames under one explicit schema. A column that a frame lacks is null."""
    tables = [
        pa.table(
            [
                pa.array(frame[field.name], from_pandas=True).cast(field.type)
                if field.name in frame
                else pa.nulls(len(frame), field.type)
                for field in schema
            ],
            schema=schema,
        )
        for frame in frames
        if len(frame)
    ]
    return pa.concat_tables([schema.empty_table(), *tables])
