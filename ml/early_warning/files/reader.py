"""From an input's name, or a file's path, to a query."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache as memoize
from pathlib import Path
from typing import Any

import duckdb

from early_warning.files import cache, discovery, query, sampling
from early_warning.files.conventions import Conventions
from early_warning.files.dates import ORDERS, local_time
from early_warning.files.headers import Columns, match_columns
from early_warning.files.opening import open_file, plan
from early_warning.files.problems import FileError, reading
from early_warning.files.sql import fetch
from early_warning.warehouse import FileQuery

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
    with reading(path):
        grid = open_file(path, path.name, (), sampling.budget([_size(path)]))
    return [name for name in grid.header if name]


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
                f"Write our name, then your header. Ours are {', '.join(columns.types)}.",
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


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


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
    budget = sampling.budget([_size(path) for path in wanted])
    size = sum(map(_size, wanted))
    seen_by_size = defaultdict(list)
    for path in files.keys() - wanted:
        seen_by_size[_size(path)].append(path)

    parts: dict[query.Shape, list[str]] = defaultdict(list)
    problems: dict[str, str] = {}
    for path in wanted:
        label, source, same_size = files[path], sources[path], seen_by_size[_size(path)]
        try:
            with reading(path):
                _check_settings(settings)
                grid = open_file(path, label, columns.header_keys(), budget)
                # Two days without events are rightly identical.
                if same_size and fetch(f"{grid.sql} limit 1"):
                    discovery.refuse_twin(path, same_size)
                positions, errors = match_columns(label, grid.header, columns)
                if not errors:
                    shape, cells = plan(grid, label, positions, columns, settings)
                    parts[shape].append(query.select_cells(grid, cells, label, source))
        except FileError as error:
            errors = [error]
        problems |= {error.problem: query.select_problem(error, source) for error in errors}
        same_size.append(path)

    found = {field.name: field.kind for shape in parts for field in shape.fields}
    known = {name: kind for name, kind in columns.types.items() if name in found}
    selects = [query.select_values(shape, each) for shape, each in parts.items()]
    selects += problems.values()
    types = columns.required | known | found
    if budget.parsed < size:
        selects.append(query.select_weight(types, size))
    return FileQuery(query.select_all(types, selects, with_source=with_source))


def _check_settings(settings: Conventions) -> None:
    if settings.date_order not in (None, *ORDERS):
        problem = f"ews_date_order is '{settings.date_order}'."
        raise FileError(problem, "Set it to day_first or month_first.")
    if settings.time_zone is not None:
        try:
            fetch(f"select {local_time('now()', str(settings.time_zone))}")
        except duckdb.Error as error:
            problem = f"ews_time_zone is '{settings.time_zone}'."
            raise FileError(problem, "Set it to an IANA name, such as Europe/London.") from error
