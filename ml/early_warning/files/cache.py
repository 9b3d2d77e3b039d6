"""A private folder for the Parquet copies of files that DuckDB cannot read as they are."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from platformdirs import user_cache_path

KEPT_SECONDS = 7 * 24 * 3600
BATCH_ROWS = 50_000

NumberedRows = Iterable[tuple[int, Sequence[str]]]


def digest(*parts: object) -> str:
    # Twelve characters is the longest text that DuckDB groups by without a pointer.
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def file_state(path: Path) -> tuple[str, int, int, int]:
    """Changes when the file does. The last time catches a copy that keeps its original's date."""
    status = path.stat()
    return str(path.absolute()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def folder() -> Path:
    return user_cache_path("early-warning", appauthor=False) / "files"


def converted(path: Path, rows: NumberedRows, width: int, *, variant: object) -> Path:
    """The one copy of `path`, with the columns line, c0, c1... It is made from `rows` if stale."""
    folder().mkdir(parents=True, exist_ok=True)
    folder().chmod(0o700)
    stem = digest(str(path.absolute()))
    copy = folder() / f"{stem}.{digest(file_state(path), width, variant)}.parquet"
    if not copy.exists():
        for stale in folder().glob(f"{stem}.*.parquet"):
            stale.unlink(missing_ok=True)
        (folder() / f"{stem}.origin").write_bytes(os.fsencode(path.absolute()))
        _write(copy, rows, width)
    copy.touch()
    (folder() / f"{stem}.origin").touch()
    return copy


def prune() -> None:
    """Delete the copies whose original has gone, and those that no recent build has used."""
    for entry in sorted(folder().glob("*")):
        # Another build may be pruning too.
        with suppress(FileNotFoundError):
            if time.time() - entry.stat().st_mtime > KEPT_SECONDS:
                entry.unlink()
            elif entry.suffix == ".origin" and not Path(os.fsdecode(entry.read_bytes())).exists():
                for each in folder().glob(f"{entry.stem}.*"):
                    each.unlink()


def _write(copy: Path, rows: NumberedRows, width: int) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema([("line", pa.int64()), *((f"c{i}", pa.string()) for i in range(width))])
    handle, name = tempfile.mkstemp(dir=copy.parent)  # Readable by its owner alone.
    try:
        with os.fdopen(handle, "wb") as file, pq.ParquetWriter(file, schema) as writer:
            records = ((line, *cells[:width]) for line, cells in rows)
            while batch := list(islice(records, BATCH_ROWS)):
                writer.write_table(pa.table(list(zip(*batch, strict=True)), schema=schema))
        Path(name).replace(copy)
    finally:
        Path(name).unlink(missing_ok=True)
