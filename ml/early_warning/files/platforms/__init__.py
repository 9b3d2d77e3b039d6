"""Reads a learning platform's files: only the columns of `ews_platform_layout`, as its types."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from early_warning.files.platforms import canvas, moodle, moodle_logs
from early_warning.files.platforms.tables import SQL_TYPES, Scan, Table, files_under, layout
from early_warning.files.problems import FileError
from early_warning.files.sql import identifier, literal, stack
from early_warning.warehouse import FileQuery

ABOUT = ("table_name", "found_columns", "read_problem", "read_problem_fix")


def has_files(settings: dict[str, Any]) -> bool:
    return (folder := _folder(settings)) is not None and bool(files_under(folder))


def _folder(settings: dict[str, Any]) -> Path | None:
    """Where the platform's files are, unless it is read from a schema."""
    if settings.get("platform_schema") or not settings.get("data_dir"):
        return None
    folder: Path = Path(settings["data_dir"]).expanduser().absolute() / settings["platform"]
    return folder if folder.is_dir() else None


def read_tables(settings: dict[str, Any]) -> FileQuery:
    """Every table but the log, a row for each that was found, and one for each unreadable file."""
    tables = layout(settings["platform"])
    types = {c: t for table in tables.values() if not table.is_log for c, t in table.types.items()}
    selects = [_no_rows(dict.fromkeys(ABOUT, "text") | types)]
    held: dict[str, Any] = {}
    try:
        sources = _sources(settings)
    except FileError as error:
        sources = {}
        selects.append(_problem(error))
    for name, open_table in sources.items():
        try:
            scan = open_table()
        except FileError as error:
            scan = Scan(None, list(tables[name].types) if name in tables else [])
            selects.append(f"{_problem(error)}, {literal(name)} as table_name")
        found = literal(" ".join(scan.columns))
        selects.append(f"select {literal(name)} as table_name, {found} as found_columns")
        if scan.rows and name in tables and not tables[name].is_log:
            selects.append(f"select *, {literal(name)} as table_name from ({scan.rows.sql})")
            held |= scan.rows.tables
    return FileQuery(stack(selects), held)


def read_log(settings: dict[str, Any]) -> FileQuery:
    """The log, to be scanned in place. If it cannot be opened, `read_tables` says why."""
    logs = [table for table in layout(settings["platform"]).values() if table.is_log]
    log = logs[0] if logs else moodle_logs.DOWNLOADS
    empty = _no_rows(log.types | {"read_problem": "text"})
    try:
        open_log = _sources(settings).get(log.name)
        rows = open_log().rows if open_log else None
    except FileError:
        rows = None
    return FileQuery(stack([empty, rows.sql]), rows.tables) if rows else FileQuery(empty)


def _sources(settings: dict[str, Any]) -> dict[str, Callable[[], Scan]]:
    """For each table that has files, a way to open it."""
    if not (folder := _folder(settings)):
        return {}
    if settings["platform"] == "moodle_logs":
        paths = moodle_logs.find(folder)
        return (
            {moodle_logs.DOWNLOADS.name: partial(moodle_logs.scan, paths, settings)}
            if paths
            else {}
        )
    reader = {"moodle": moodle, "canvas": canvas}[settings["platform"]]
    tables: dict[str, Table] = layout(settings["platform"])
    found = reader.find(folder, tables)
    return {name: partial(reader.scan, paths, tables[name]) for name, paths in found.items()}


def _no_rows(types: dict[str, str]) -> str:
    nulls = (f"null::{SQL_TYPES[kind]} as {identifier(name)}" for name, kind in types.items())
    return f"select {', '.join(nulls)} where false"


def _problem(error: FileError) -> str:
    return (
        f"select {literal(error.problem)} as read_problem, {literal(error.fix)} as read_problem_fix"
    )
