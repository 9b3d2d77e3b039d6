"""Opens Parquet, which keeps its own types."""

from pathlib import Path

from early_warning.files import headers
from early_warning.files.discovery import is_gzipped
from early_warning.files.grid import Grid
from early_warning.files.problems import FileError
from early_warning.files.sql import fetch, file_literal, identifier


def open_parquet(path: Path, label: str) -> Grid:
    if is_gzipped(path):
        raise FileError(
            f"{label} is Parquet with a .gz name.",
            "Unzip it, or rename it if it is not zipped. Parquet is compressed already.",
        )
    scan = f"read_parquet({file_literal(path)}, hive_partitioning = false)"
    described = fetch(f"describe from {scan}")
    names = [row[0] for row in described]
    cells = ", ".join(f"{identifier(name)} as c{index}" for index, name in enumerate(names))
    filled = " or ".join(f"{identifier(name)} is not null" for name in names)
    return Grid(
        headers.checked_header(label, names),
        f"select {cells}, file_row_number + 1 as line, false as is_ragged "
        f"from {scan} where {filled}",
        line_word="row",
        stored_types={index: row[1] for index, row in enumerate(described) if row[1] != "VARCHAR"},
    )
