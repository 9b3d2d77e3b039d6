"""From an input's name, or a file's path, to a query."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache as memoize
from pathlib import Path
from typing import Any

import duckdb

from early_warning.engines import FileQuery
from early_warning.files import cache, discovery, query, values
from early_warning.files.conventions import Conventions, survey
from early_warning.files.dates import ORDERS, local_time
from early_warning.files.delimited import open_delimited
from early_warning.files.grid import Grid
from early_warning.files.headers import Columns, match_columns
from early_warning.files.parquet import open_parquet
from early_warning.files.problems import FileError, reading, refuse_above
from early_warning.files.workbooks import open_workbook

MAX_FILE_BYTES = 200_000_000_000
# An input up to this size is inspected whole. Of a larger one, only each file's start is.
INSPECTED_BYTES = 16_000_000
SAMPLE_BYTES = 65_536
# These belong to the project rather than to a source, so they need no ews_data_dir.
PROJECT_INPUTS = ("grades", "fairness_overrides")


def read_input(name: str, settings: dict[str, Any], *, skip: Collection[str] = ()) -> FileQuery:
    """The input's files as one typed query, less those whose fingerprint is in `skip`."""
    columns = _columns(name, settings)
    with_source = name == "activity"
    try:
        _check_renames(name, columns)
        files = _input_files(name, settings)
    except FileError as error:
        problem = query.select_problem(error, None)
        return FileQuery(query.select_all(columns.required, [problem], with_source=with_source))
    return _read(files, columns, _conventions(settings), skip=skip, with_source=with_source)


def fingerprints(name: str, settings: dict[str, Any]) -> list[str]:
    """The `source_file` of each of the input's files. Empty if they cannot be listed."""
    try:
        paths = _input_files(name, settings)
    except FileError:
        return []
    return [_fingerprint(path, _columns(name, settings), _conventions(settings)) for path in paths]


def read_file(
    path: str | Path,
    types: dict[str, str],
    *,
    date_order: str | None = None,
    time_zone: str | None = None,
) -> FileQuery:
    """The named columns of any one file, as the layout's types."""
    path = Path(path)
    return _read({path: path.name}, Columns(types), Conventions(date_order, time_zone))


def column_names(path: str | Path) -> list[str]:
    """A file's headers as written. Raises an EarlyWarningError if it cannot be read."""
    path = Path(path)
    with duckdb.connect() as connection, reading(path):
        return [
            name for name in _open(connection, path, path.name, (), SAMPLE_BYTES).header if name
        ]


def _columns(name: str, settings: dict[str, Any]) -> Columns:
    layout = settings["input_layout"][name]
    renamed = (settings.get("columns") or {}).get(name) or {}
    return Columns(
        layout["required"],
        layout["optional"],
        {ours: str(theirs) for ours, theirs in renamed.items()},
        keep_extra=layout.get("extra_columns", False),
        rename_hint=f", or give its header under {name} in ews_columns",
    )


def _check_renames(name: str, columns: Columns) -> None:
    for ours in columns.renamed:
        if ours not in columns.types and not columns.keep_extra:
            raise FileError(
                f"ews_columns names {ours}, which is not a column of {name}.",
                f"Write our name first and your header second. Ours are {', '.join(columns.types)}.",
            )


def _conventions(settings: dict[str, Any]) -> Conventions:
    return Conventions(settings.get("date_order"), settings.get("time_zone"))


def _input_files(name: str, settings: dict[str, Any]) -> dict[Path, str]:
    """Each file, with its name in messages."""
    if not settings.get("data_dir") and name not in PROJECT_INPUTS:
        raise FileError("ews_data_dir is not set.", "Set it to the folder that holds the files.")
    folder = Path(str(settings.get("data_dir") or ".")).expanduser().absolute()
    must_exist = settings["input_layout"][name].get("must_exist", False)
    paths = discovery.find_files(folder, name, must_exist=must_exist)
    return {path: path.relative_to(folder).as_posix() for path in paths}


@memoize
def _reader_version() -> str:
    return cache.digest(*(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def _fingerprint(path: Path, columns: Columns, settings: Conventions) -> str:
    state = cache.file_state(path) if path.exists() else str(path)
    return cache.digest(
        state, sorted(columns.types.items()), columns.renamed, settings, _reader_version()
    )


def _read(
    files: dict[Path, str],
    columns: Columns,
    settings: Conventions,
    *,
    skip: Collection[str] = (),
    with_source: bool = False,
) -> FileQuery:
    cache.prune()
    sources = {path: _fingerprint(path, columns, settings) for path in files}
    wanted = [path for path in files if sources[path] not in skip]
    sizes = {path: path.stat().st_size if path.exists() else 0 for path in files}
    sample_bytes = _sample_bytes([sizes[path] for path in wanted])
    earlier = [path for path in files if sources[path] in skip]

    parts: dict[query.Shape, list[str]] = defaultdict(list)
    problems = []
    for path in wanted:
        try:
            with reading(path), _connection().cursor() as connection:
                _check_settings(connection, settings)
                grid = _open(connection, path, files[path], columns.header_keys(), sample_bytes)
                twins = [other for other in earlier if sizes[other] == sizes[path]]
                if twins and connection.execute(f"{grid.sql} limit 1").fetchone():
                    discovery.refuse_twin(path, twins)
                positions, errors = match_columns(files[path], grid.header, columns)
                problems += [query.select_problem(error, sources[path]) for error in errors]
                if not errors:
                    shape, cells = _plan(
                        connection, grid, files[path], positions, columns, settings
                    )
                    parts[shape].append(
                        query.select_cells(
                            grid.sql, cells, files[path], grid.line_word, sources[path]
                        )
                    )
        except FileError as error:
            problems.append(query.select_problem(error, sources[path]))
        earlier.append(path)

    found = {field.name: field.kind for shape in parts for field in shape.fields}
    known = {name: kind for name, kind in columns.types.items() if name in found}
    selects = [query.select_values(shape, each) for shape, each in parts.items()]
    types = columns.required | known | found
    return FileQuery(query.select_all(types, selects + problems, with_source=with_source))


@memoize
def _connection() -> duckdb.DuckDBPyConnection:
    return duckdb.connect()


def _sample_bytes(sizes: list[int]) -> int:
    if sum(sizes) <= INSPECTED_BYTES:
        return INSPECTED_BYTES
    return SAMPLE_BYTES * max(1, INSPECTED_BYTES // 8 // SAMPLE_BYTES // len(sizes))


def _check_settings(connection: duckdb.DuckDBPyConnection, settings: Conventions) -> None:
    if settings.date_order not in (None, *ORDERS):
        problem = f"ews_date_order is '{settings.date_order}'."
        raise FileError(problem, "Set it to day_first or month_first.")
    if settings.time_zone is not None:
        try:
            connection.execute(f"select {local_time('now()', str(settings.time_zone))}")
        except duckdb.Error as error:
            problem = f"ews_time_zone is '{settings.time_zone}'."
            raise FileError(problem, "Set it to an IANA name, such as Europe/London.") from error


def _open(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    label: str,
    keys: Collection[str],
    sample_bytes: int,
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
        return open_parquet(connection, path, label)
    if extension in (".xlsx", ".xlsm"):
        return open_workbook(path, label, keys)
    return open_delimited(path, label, keys, sample_bytes)


def _plan(
    connection: duckdb.DuckDBPyConnection,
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
    return query.Shape(tuple(fields), survey(connection, grid, label, texts, settings)), cells
