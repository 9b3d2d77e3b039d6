"""Moodle's tables, each exported to a file of its name, or to a folder of parts."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from early_warning.files import discovery
from early_warning.files.formats import open_file
from early_warning.files.headers import key
from early_warning.files.platforms.tables import Scan, Table, files_under, select_typed
from early_warning.files.problems import FileError, reading
from early_warning.files.reader import LARGE_BYTES
from early_warning.files.sql import stack
from early_warning.files.values import from_stored
from early_warning.warehouse import FileQuery
from early_warning.warehouse.project import load_macros


def find(folder: Path, tables: dict[str, Table]) -> dict[str, list[Path]]:
    by_name = defaultdict(list)
    for path in files_under(folder):
        if discovery.extension(path) in discovery.READABLE | discovery.UNREADABLE:
            by_name[path.relative_to(folder).parts[0].partition(".")[0].lower()].append(path)
    prefix = load_macros("platforms").ews_moodle_prefix(list(by_name))
    found = {name: by_name[prefix + name] for name in tables if prefix + name in by_name}
    for paths in found.values():
        if len(paths) > 1 and any(path.parent == folder for path in paths):
            raise FileError(
                f"{paths[0].name} and {paths[1].name} may hold the same rows.",
                "Keep one file for each table, or one folder of its parts.",
            )
    return found


def scan(paths: list[Path], table: Table) -> Scan:
    is_large = sum(path.stat().st_size for path in paths) > LARGE_BYTES
    selects, columns = [], list(table.types)
    held: dict[str, Any] = {}
    for path in paths:
        with reading(path):
            grid = open_file(path, path.name, {key(c) for c in table.types}, is_large=is_large)
        positions = {key(name): index for index, name in enumerate(grid.header)}
        cells = {}
        for name in table.types:
            if (index := positions.get(key(name))) is not None:
                stored = grid.stored_types.get(index, "VARCHAR")
                cells[name] = from_stored(f"c{index}", stored, "text", None)[0]
        columns = [name for name in columns if name in cells]
        selects.append(select_typed(table, path.name, cells, grid.rows.sql, is_ragged="is_ragged"))
        held |= grid.rows.tables
    return Scan(FileQuery(stack(selects), held), columns)
