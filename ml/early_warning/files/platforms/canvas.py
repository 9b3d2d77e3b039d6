"""Canvas Data 2, as the files that `dap snapshot` and `dap incremental` write."""

import re
from collections import defaultdict
from pathlib import Path

from early_warning.files.platforms.tables import Scan, Table, files_under, select_typed
from early_warning.files.problems import FileError, reading
from early_warning.files.sql import database, file_literal, identifier, literal, stack
from early_warning.warehouse import FileQuery

FORMATS = {".json": "json", ".jsonl": "json", ".csv": "csv", ".tsv": "tsv", ".parquet": "parquet"}
# The names that dap gives, or that a user gives to a night's download. None says what table it is.
UNNAMED = re.compile(r"(downloads?|job|part|snap|inc|canvas(_logs)?$|\d).*")
TEXT_OPTIONS = {
    "csv": """delim = ',', quote = '"', escape = '"', nullstr = ['', 'NULL']""",
    "tsv": "delim = '\t', quote = '', escape = '', nullstr = '\\N'",
}


def find(folder: Path, tables: dict[str, Table]) -> dict[str, list[Path]]:
    found = defaultdict(list)
    unnamed = defaultdict(list)
    for path in files_under(folder):
        parts = [part.lower() for part in path.relative_to(folder).parts]
        if _format(path) and (names := [n for n in tables for p in parts if _is_named(p, n)]):
            found[names[0]].append(path)
        elif _format(path) and all(UNNAMED.fullmatch(part) for part in parts):
            unnamed[path.parent if path.parent != folder else path].append(path)
    for place, paths in unnamed.items():
        with reading(place):
            columns = {name for path in paths for name in _columns(path)}
        names = [name for name, table in tables.items() if columns >= set(table.signs)]
        if columns and not names:
            raise FileError(
                f"Nothing says which table is in canvas/{place.relative_to(folder).as_posix()}.",
                "Move it into a folder with the table's name, such as canvas/enrollments.",
            )
        for name in names[:1]:
            found[name] += paths
    return dict(found)


def scan(paths: list[Path], table: Table) -> Scan:
    """Each row's newest version, unless that is its deletion. The log's rows never change."""
    wanted = list(dict.fromkeys(["id", *table.types, "meta.ts", "meta.action"]))
    shapes = defaultdict(list)
    found: set[str] = set()
    for path in paths:
        with reading(path):
            cells = _json_cells(wanted) if _format(path) == "json" else _cells(path)
        if cells:
            found |= cells.keys()
            texts = (f"{cells.get(name, 'null')}::varchar as {identifier(name)}" for name in wanted)
            shapes[_format(path), ", ".join(texts)].append(path)
    if not shapes:
        return Scan(None, list(table.types))
    rows = stack(
        [f"select {texts} from {_reader(each, wanted)}" for (_, texts), each in shapes.items()]
    )
    is_deleted = """coalesce("meta.action" = 'D', false)"""
    if not table.is_log:
        newest = f'try_cast("meta.ts" as timestamp) desc nulls last, {is_deleted} desc'
        rows = f"""from ({rows})
            qualify id is null or row_number() over (partition by id order by {newest}) = 1"""
    cells = {name: identifier(name) for name in table.types}
    select = select_typed(table, table.name, cells, f"from ({rows}) where not {is_deleted}")
    if not table.is_log:
        # A file that is damaged past its first lines would otherwise fail with DuckDB's own words.
        with reading(paths[0].parent):
            database().cursor().sql(f"select count(*) from ({rows})").fetchall()
    return Scan(FileQuery(select), [name for name in table.types if name in found])


def _is_named(part: str, table: str) -> bool:
    """`submissions_2026.csv` and `canvas__submissions` are, and `submission_versions` is not."""
    label = r"[^a-z_].*|_(\d|snap|inc|part|delta).*"
    return re.fullmatch(rf"(canvas(_logs)?(__?|\.))?{table}({label})?", part) is not None


def _format(path: Path) -> str:
    return FORMATS.get(Path(path.name.lower().removesuffix(".gz")).suffix, "")


def _reader(paths: list[Path], wanted: list[str]) -> str:
    files, kind = f"[{', '.join(map(file_literal, paths))}]", _format(paths[0])
    if kind == "json":
        fields = ", ".join(f"{identifier(name)} varchar" for name in wanted if "." not in name)
        meta = "struct(ts varchar, action varchar)"
        columns = (
            f"key: 'struct(id varchar)', value: {literal(f'struct({fields})')}, meta: '{meta}'"
        )
        return f"read_json({files}, format = 'newline_delimited', columns = {{{columns}}})"
    options = (
        f", header = true, all_varchar = true, {TEXT_OPTIONS[kind]}" if kind != "parquet" else ""
    )
    name = "read_csv" if options else "read_parquet"
    return f"{name}({files}, union_by_name = true, hive_partitioning = false{options})"


def _json_cells(wanted: list[str]) -> dict[str, str]:
    """A line leaves out its nulls, so any column may be there."""
    cells = {name: name if "." in name else f"value.{identifier(name)}" for name in wanted}
    return cells | {"id": "key.id"}


def _cells(path: Path) -> dict[str, str]:
    """The SQL for each column of a CSV, TSV or Parquet file, by its name without key. or value."""
    if not path.stat().st_size:
        return {}
    relation = database().cursor().sql(f"from {_reader([path], [])}")
    cells = {}
    for name, kind in zip(relation.columns, relation.types, strict=True):
        is_group = kind.id == "struct" and name in ("key", "value", "meta")
        for field, stored in kind.children if is_group else [("", kind)]:
            cell = ".".join(identifier(part) for part in (name, field) if part)
            if "TIME ZONE" in str(stored):
                cell = f"timezone('UTC', {cell})"
            cells[re.sub(r"^(key|value)\.", "", f"{name}.{field}".rstrip("."))] = cell
    # DuckDB makes up a column for a file that has no header.
    return {} if list(cells) == ["column0"] else cells


def _columns(path: Path) -> set[str]:
    if _format(path) != "json":
        return set(_cells(path))
    lines = f"read_ndjson_objects({file_literal(path)})"
    keys = "unnest(list_concat(json_keys(json, '$.value'), json_keys(json, '$.key')))"
    found = database().cursor().sql(f"select distinct {keys} from (from {lines} limit 10000)")
    return {name for (name,) in found.fetchall()}
