"""Writes the published tables as Parquet files, which readers can open while a build runs."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from early_warning.errors import EarlyWarningError
from early_warning.warehouse.tables import BATCH_ROWS, Relation, read

# What the report needs to know about the build that wrote the exports.
BUILD_FILE = "build.json"
_BUILD_SETTINGS = (
    *("schema", "source", "band_cutoffs", "target_recall", "max_recall_gap"),
    *("min_group_outcomes", "min_cell_size", "max_drift", "worklist_capacity", "data_dir"),
)


def export(settings: dict[str, Any], **tables: Relation) -> pa.Table:
    if settings.get("is_dry_run"):
        return pa.table({"table_name": [""], "folder": [""]}).slice(0, 0)
    folder = export_folder(settings)
    build = {name: settings[name] for name in _BUILD_SETTINGS}
    # The settings may be newer than the predictions, as they are after an erasure.
    build["as_of_date"] = f"{read(tables['ews__prediction_summary'])['as_of_date'].item():%Y-%m-%d}"
    # No file is replaced until all are written, so a failure leaves one build's set.
    with ExitStack() as drafts:
        drafts.enter_context(replacing(folder / BUILD_FILE)).write_text(json.dumps(build, indent=2))
        for name, relation in tables.items():
            write_parquet(relation, drafts.enter_context(replacing(folder / f"{name}.parquet")))
    return pa.table({"table_name": list(tables), "folder": [str(folder)] * len(tables)})


def export_folder(settings: dict[str, Any]) -> Path:
    """A folder belongs to the schema that first filled it, so no other target writes over it."""
    folder, schema = Path(settings["export_dir"]).expanduser(), settings.get("schema")
    owner = None
    with _writing_in(folder), suppress(FileNotFoundError, json.JSONDecodeError):
        owner = json.loads((folder / BUILD_FILE).read_bytes()).get("schema")
    if owner not in (None, schema):
        if settings["is_export_dir_given"]:
            raise EarlyWarningError(
                f"{folder} holds the exports of {owner}, and this build is of {schema}. Set another"
                f" ews_export_dir or, to replace them, delete the {BUILD_FILE} there."
            )
        folder = folder.with_name(f"{folder.name}_{schema}")
    with _writing_in(folder):
        folder.mkdir(mode=0o770, parents=True, exist_ok=True)
    return folder


def write_parquet(relation: Relation, path: Path) -> None:
    reader = relation.to_arrow_reader(BATCH_ROWS)
    with pq.ParquetWriter(path, reader.schema) as writer:
        for batch in reader:
            writer.write_batch(_without_small_cells(batch))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft beside `path` that takes its place in one step, once it is complete.

    It keeps the permissions of the file that it replaces. A new file is closed to other users.
    """
    path = path.resolve()
    draft = path.with_name(f".{path.name}.draft")
    with _writing_in(path.parent):
        try:
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600 if path.exists() else 0o660)
            yield draft
            if path.exists():
                _copy_access(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Arrow reports a failed query as an OSError too, but with no number.
        if error.errno is None:
            raise
        raise EarlyWarningError(
            f"Cannot write in {folder}: {os.strerror(error.errno)}. Its files are as they were."
            " Let this user write there, or name another folder (ews_export_dir, for the exports)."
        ) from error


def _copy_access(old: Path, new: Path) -> None:
    was, now = old.stat(), new.stat()
    # Only root can give a file away, and only a member of a group can hand it to that group.
    with suppress(PermissionError):
        if was.st_gid != now.st_gid:
            os.chown(new, -1, was.st_gid)
        if was.st_uid != now.st_uid:
            os.chown(new, was.st_uid, -1)
    # Unlike chmod, this carries an access control list too. It also carries the old file's time.
    shutil.copystat(old, new)
    os.utime(new)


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
