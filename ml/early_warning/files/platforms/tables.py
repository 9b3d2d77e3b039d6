"""What the platforms' readers share: the layout, and the cast of a machine's export to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from early_warning.files import values
from early_warning.files.sql import identifier, literal
from early_warning.warehouse import FileQuery
from early_warning.warehouse.project import load_macros

SQL_TYPES = values.SQL_TYPES | {"bigint": "bigint"}
BLANKS = "('', 'NULL', '\\N')"


@dataclass(frozen=True)
class Table:
    """An entry of `ews_platform_layout`."""

    name: str
    types: dict[str, str]
    is_log: bool = False
    rows: str = "true"
    redact: dict[str, str] = field(default_factory=dict)
    signs: Sequence[str] = ()


@dataclass(frozen=True)
class Scan:
    rows: FileQuery | None
    # Those of the layout that the files have.
    columns: list[str]


def layout(platform: str) -> dict[str, Table]:
    known = Table.__dataclass_fields__
    return {
        name: Table(name, **{key: value for key, value in entry.items() if key in known})
        for name, entry in load_macros("platforms").ews_platform_layout(platform).items()
    }


def files_under(folder: Path) -> list[Path]:
    """Without hidden files, Office's lock files and Spark's markers."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$", "_")) for part in path.relative_to(folder).parts)
    ]


def select_typed(
    table: Table, label: str, cells: dict[str, str], source: str, *, is_ragged: str = "false"
) -> str:
    """The table's columns from their cells of text, and the first that cannot be read.

    A log's cells are not judged one by one, which would slow its scan: without its time, a row is
    counted as unreadable.
    """
    typed, faults = (
        [],
        [f"when {is_ragged} then {literal(f'{label} has a row of the wrong width.')}"],
    )
    for name, kind in table.types.items():
        cell = cells.get(name, "null::varchar")
        if kind == "text":
            value = f"case when {cell} not in {BLANKS} then {cell} end"
            value = value if table.is_log else f"nullif(trim({value}), '')"
        else:
            value = f"try_cast({cell} as {SQL_TYPES[kind]})"
        if kind == "number":
            value = f"case when isfinite({value}) then {value} end"
        typed.append(f"case when not {is_ragged} then {value} end as {identifier(name)}")
        if kind != "text" and not table.is_log:
            problem = f"concat({literal(f'{label}: {name} is ')}, '''', left({cell}, 40), '''.')"
            faults.append(f"when {value} is null and {cell} not in {BLANKS} then {problem}")
    kept = [f"{table.redact.get(n, identifier(n))} as {identifier(n)}" for n in table.types]
    return f"""
        select {", ".join(kept)}, read_problem
        from (
            select {", ".join(typed)}, case {" ".join(faults)} end as read_problem from ({source})
        )
        where {table.rows}
    """
