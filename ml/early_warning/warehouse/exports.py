"""Writes the published tables as Parquet files, which readers can open while a build runs."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from early_warning.warehouse.tables import BATCH_ROWS, Relation

# What the report needs to know about the build that wrote the exports.
BUILD_FILE = "build.json"
_BUILD_SETTINGS = (
    *("source", "as_of_date", "checkpoints", "band_cutoffs", "target_recall", "max_recall_gap"),
    *("min_group_outcomes", "min_cell_size", "max_drift", "worklist_capacity", "data_dir"),
)


def export(settings: dict[str, Any], **tables: Relation) -> pa.Table:
    folder = Path(settings["export_dir"]).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    for name, relation in tables.items():
        write_parquet(relation, folder / f"{name}.parquet")
    with replacing(folder / BUILD_FILE) as draft:
        draft.write_text(json.dumps({name: settings[name] for name in _BUILD_SETTINGS}, indent=2))
    return pa.table({"table_name": list(tables), "folder": [str(folder)] * len(tables)})


def write_parquet(relation: Relation, path: Path) -> None:
    reader = relation.to_arrow_reader(BATCH_ROWS)
    with replacing(path) as draft, pq.ParquetWriter(draft, reader.schema) as writer:
        for batch in reader:
            writer.write_batch(_without_small_cells(batch))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft beside `path` that takes its place in one step, once it is complete."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _without_small_cells(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Blank every figure of a suppressed row. Its group and its status stay."""
    if "is_suppressed" not in batch.schema.names:
        return batch
    columns = [
        pc.if_else(batch["is_suppressed"], None, column)
        if pa.types.is_floating(column.type) or pa.types.is_int64(column.type)
        else column
        for column in batch.columns
    ]
    return pa.record_batch(columns, schema=batch.schema)
