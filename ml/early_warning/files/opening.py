"""Opens one file, whatever its format, and decides how to read its cells."""

from collections.abc import Collection
from pathlib import Path

from early_warning.files import discovery, query, values
from early_warning.files.conventions import Conventions, survey
from early_warning.files.delimited import open_delimited
from early_warning.files.grid import Grid
from early_warning.files.headers import Columns
from early_warning.files.parquet import open_parquet
from early_warning.files.problems import FileError, refuse_above
from early_warning.files.sampling import Budget
from early_warning.files.workbooks import open_workbook

MAX_FILE_BYTES = 200_000_000_000


def open_file(
    path: Path,
    label: str,
    keys: Collection[str],
    budget: Budget,
) -> Grid:
    if not path.is_file():
        raise FileError(f"There is no file {path}.", "Check the path.")
    refuse_above(
        MAX_FILE_BYTES, path.stat().st_size, f"The size of {label}, in bytes,", "Split it."
    )
    extension = discovery.extension(path)
    if extension in discovery.UNREADABLE:
        raise FileError(f"{label} is in a format that is not read.", "Save it as CSV or xlsx.")
    if extension == ".parquet":
        return open_parquet(path, label)
    if extension in (".xlsx", ".xlsm"):
        return open_workbook(path, label, keys)
    return open_delimited(path, label, keys, budget)


def plan(
    grid: Grid,
    label: str,
    positions: dict[str, int],
    columns: Columns,
    settings: Conventions,
) -> tuple[query.Shape, list[str]]:
    """How to parse the file's wanted cells, and the SQL for each."""
    fields, cells, texts = [], [], {}
    for name, index in positions.items():
        kind, cell, is_typed = columns.types.get(name, "text"), f"c{index}", False
        if index in grid.stored_types:
            stored = grid.stored_types[index]
            cell, is_typed = values.from_stored(cell, stored, kind, settings.time_zone)
        else:
            texts[name] = (index, kind)
        is_id = name in columns.required and "id" in name.lower().split("_")
        fields.append(query.Field(name, kind, is_typed, is_id))
        cells.append(cell)
    return query.Shape(tuple(fields), survey(grid, label, texts, settings)), cells
