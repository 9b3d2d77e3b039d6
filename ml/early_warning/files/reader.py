"""From an input's name, or a file's path, to a query."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from early_warning.files import discovery, query
from early_warning.files.conventions import Conventions
from early_warning.files.formats import open_file
from early_warning.files.headers import Columns, match_columns
from early_warning.files.mapping import mapped_columns, suggestion
from early_warning.files.problems import FileError, reading
from early_warning.files.sql import literal
from early_warning.warehouse import FileQuery

# These belong to the project rather than to a source, so they need no ews_data_dir.
PROJECT_INPUTS = ("grades", "fairness_overrides")
# A larger input is scanned in parallel, which cannot count its lines.
LARGE_BYTES = 16_000_000


def read_input(name: str, settings: dict[str, Any], *, skip: Collection[str] = ()) -> FileQuery:
    """The input's files as one typed query, less those whose fingerprint is in `skip`."""
    with_source = name == "activity"
    try:
        return _read(*_input(name, settings), skip=skip, with_source=with_source)
    except FileError as error:
        types, problem = (
            settings["input_layout"][name]["required"],
            query.select_problem(error, None),
        )
        return FileQuery(query.select_all(types, [problem], with_source=with_source))


def fingerprints(name: str, settings: dict[str, Any]) -> list[str]:
    """The `source_file` of each of the input's files. Empty if they cannot be listed."""
    try:
        files, columns, conventions = _input(name, settings)
    except FileError:
        return []
    return [_fingerprint(path, columns, conventions) for path in files]


def read_file(path: Path, types: dict[str, str], **conventions: Any) -> FileQuery:
    """The named columns of any one file, as the layout's types."""
    return _read({path: path.name}, Columns(types), Conventions(**conventions))


def _input(name: str, settings: dict[str, Any]) -> tuple[dict[Path, str], Columns, Conventions]:
    """The files, each with its name in messages, and how the settings say to read them."""
    layout = settings["input_layout"][name]
    columns = mapped_columns(name, settings)
    if not settings.get("data_dir") and name not in PROJECT_INPUTS:
        raise FileError("ews_data_dir is not set.", "Set it to the folder that holds the files.")
    folder = Path(str(settings.get("data_dir") or ".")).expanduser().absolute()
    is_supplied = settings.get("platform") in ("moodle", "canvas")
    must_exist = layout.get("must_exist", False) and not is_supplied
    paths = discovery.find_files(folder, name, must_exist=must_exist, may_repeat=columns.may_repeat)
    files = {path: path.relative_to(folder).as_posix() for path in paths}
    return files, columns, Conventions(settings.get("date_order"), settings.get("time_zone"))


def _read(
    files: dict[Path, str],
    columns: Columns,
    settings: Conventions,
    *,
    skip: Collection[str] = (),
    with_source: bool = False,
) -> FileQuery:
    sources = {path: _fingerprint(path, columns, settings) for path in files}
    wanted = [path for path in files if sources[path] not in skip]
    sizes = {path: path.stat().st_size if path.exists() else 0 for path in files}
    size = sum(sizes[path] for path in wanted)
    seen = [path for path in files if sources[path] in skip]
    parts: dict[query.Shape, list[str]] = defaultdict(list)
    problems: dict[str, str] = {}
    tables: dict[str, Any] = {}
    hint = None
    for path in wanted:
        label, source = files[path], sources[path]
        try:
            with reading(path):
                grid = open_file(path, label, columns.header_keys(), is_large=size > LARGE_BYTES)
                # Two days without events are rightly identical.
                same_size = [other for other in seen if sizes[other] == sizes[path]]
                if same_size and not columns.may_repeat and grid.fetch("from grid limit 1"):
                    discovery.refuse_twin(path, same_size)
                positions, errors = match_columns(label, grid.header, columns)
                if setting := suggestion(grid.header, columns, positions):
                    hint = f"{label} has unread columns like ours. To read them, set {setting}"
                if not errors:
                    shape, cells = query.select_cells(grid, label, positions, columns, settings)
                    parts[shape].append(
                        f"select *, {literal(source)} as read_problem_source from ({cells})"
                    )
                    tables |= grid.rows.tables
        except FileError as error:
            errors = [error]
        problems |= {error.problem: query.select_problem(error, source) for error in errors}
        seen.append(path)

    found = {field.name: field.kind for fields, _ in parts for field in fields}
    types = (
        columns.required | {name: found[name] for name in columns.types if name in found} | found
    )
    selects = [*(query.select_values(*each) for each in parts.items()), *problems.values()]
    if size > LARGE_BYTES:
        selects.append(query.select_weight(types, size))
    return FileQuery(query.select_all(types, selects, with_source=with_source, hint=hint), tables)


def _fingerprint(path: Path, columns: Columns, settings: Conventions) -> str:
    """Changes with the file, the way it is read, and this code."""
    # The change time catches a copy that keeps its original's date.
    status = path.stat() if path.exists() else None
    state = status and (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    parts = (str(path), state, columns, settings, _code())
    # Twelve characters is the longest text that DuckDB groups by without a pointer.
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


@cache
def _code() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
