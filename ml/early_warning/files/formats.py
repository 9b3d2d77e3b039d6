"""Opens one file by its extension."""

from collections.abc import Collection
from pathlib import Path

from early_warning.files import discovery, headers
from early_warning.files.delimited import open_delimited
from early_warning.files.grid import Grid
from early_warning.files.problems import FileError, refuse_above
from early_warning.files.sql import database, file_literal, identifier
from early_warning.warehouse import FileQuery

MAX_FILE_BYTES = 200_000_000_000


def open_file(path: Path, label: str, keys: Collection[str], *, is_large: bool) -> Grid:
    if not path.is_file():
        raise FileError(f"There is no file {path}.", "Check the path.")
    refuse_above(MAX_FILE_BYTES, path.stat().st_size, f"{label}'s size in bytes", "Split it.")
    extension = discovery.extension(path)
    if extension in discovery.UNREADABLE:
        raise FileError(f"{label} is in a format that is not read.", "Save it as CSV or xlsx.")
    if extension == ".parquet":
        return _open_parquet(path, label)
    if extension in (".xlsx", ".xlsm"):
        from early_warning.files.workbooks import open_workbook  # openpyxl is slow to import.

        return open_workbook(path, label, keys)
    return open_delimited(path, label, keys, is_large=is_large)


def _open_parquet(path: Path, label: str) -> Grid:
    scan = f"read_parquet({file_literal(path)}, hive_partitioning = false)"
    names, types, *_ = zip(
        *database().cursor().sql(f"describe from {scan}").fetchall(), strict=True
    )
    cells = ", ".join(f"{identifier(name)} as c{index}" for index, name in enumerate(names))
    filled = " or ".join(f"{identifier(name)} is not null" for name in names)
    rows = f"select {cells}, file_row_number + 1 as line, false as is_ragged from {scan}"
    return Grid(
        headers.checked_header(label, names),
        FileQuery(f"{rows} where {filled}"),
        stored_types={index: kind for index, kind in enumerate(types) if kind != "VARCHAR"},
    )
