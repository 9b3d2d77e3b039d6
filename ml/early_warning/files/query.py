"""Assembles one SELECT from opened files and the problems found in opening them."""

from dataclasses import dataclass

from early_warning.files import values
from early_warning.files.conventions import Conventions
from early_warning.files.grid import Grid
from early_warning.files.headers import PROBLEM_COLUMNS
from early_warning.files.problems import RAGGED_FIX, FileError
from early_warning.files.sql import identifier, literal, stack


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    is_typed: bool
    is_id: bool


@dataclass(frozen=True)
class Shape:
    """Files of one shape share one copy of the parsing SQL, which is slow to plan."""

    fields: tuple[Field, ...]
    conventions: Conventions


def select_cells(grid: Grid, cells: list[str], label: str, source: str) -> str:
    """One file's wanted cells, in the order of its shape's fields."""
    named = "".join(f"{cell} as cell{index}, " for index, cell in enumerate(cells))
    return f"""select {named} line, is_ragged, {literal(label)} as label,
        {literal(f", {grid.line_word} ")} as line_word, {literal(source)} as source
        from ({grid.sql})"""


def select_values(shape: Shape, parts: list[str]) -> str:
    """The parsed values, and the first problem of each row."""
    cells = ", ".join(f"cell{index}::varchar" for index in range(len(shape.fields)))
    ragged = _quoting("the row with ", f"concat_ws(', ', {cells})", " has too many or few cells.")
    checks = [("is_ragged", ragged, literal(None), literal(RAGGED_FIX))]
    parsed, outputs = [], []
    for index, field in enumerate(shape.fields):
        cell, text, value = f"cell{index}", f"cell{index}::varchar", f"value{index}"
        if field.is_typed:
            parsed.append(f"{cell} as {value}")
        else:
            expression = values.parse(cell, field.kind, shape.conventions, is_id=field.is_id)
            parsed.append(f"{expression} as {value}")
        if field.kind == "number" or field.is_typed:
            value = f"case when isfinite({value}) then {value} end"
        outputs.append(f"{value} as {identifier(field.name)}")
        if field.kind != "text" or field.is_id:
            problem = _quoting(f"{field.name} is ", text, ".")
            fix = values.fix(text, field.kind, shape.conventions)
            checks.append((values.is_unread(text, value), problem, literal(field.name), fix))

    tests, *messages = zip(*checks, strict=True)
    failed = " ".join(f"when {test} then {number}" for number, test in enumerate(tests))
    for name, texts in zip(PROBLEM_COLUMNS, messages, strict=True):
        whens = " ".join(f"when {number} then {text}" for number, text in enumerate(texts))
        outputs.append(f"case when failed is not null then case failed {whens} end end as {name}")
    return f"""
        select {", ".join(outputs)}, source as read_problem_source
        from (
            select *, case {failed} end as failed
            from (select *, {", ".join(parsed)} from ({stack(parts)}))
        )
    """


def _quoting(before: str, text: str, after: str) -> str:
    """A message that gives the file, the line if it is known, and the start of a text."""
    opening, closing = literal(f": {before}'"), literal(f"'{after}")
    return f"concat(label, line_word || line, {opening}, left({text}, 80), {closing})"


def select_weight(types: dict[str, str], size: int) -> str:
    """No rows, at no cost, but the planner expects about as many as `size` bytes could hold.

    DuckDB takes any CSV that it has not sniffed for 42 rows, and so would hold the whole of a
    large one in memory as the small side of a join.
    """
    # Not nulls, or a filter such as `is not null` would prune this select from the plan.
    columns = ", ".join(
        f"try_cast(absent as {values.SQL_TYPES[kind]}) as {identifier(name)}"
        for name, kind in types.items()
    )
    no_rows = "select random()::varchar as absent where random() < 0"
    return f"select {columns} from range({size // 16}), ({no_rows})"


def select_problem(error: FileError, source: str | None) -> str:
    texts = (error.problem, error.column, error.fix, source)
    names = (*PROBLEM_COLUMNS, "read_problem_source")
    pairs = zip(texts, names, strict=True)
    return "select " + ", ".join(f"{literal(text)} as {name}" for text, name in pairs)


def select_all(types: dict[str, str], selects: list[str], *, with_source: bool) -> str:
    """Stack the selects under these columns. One that a select lacks is null."""
    types = types | dict.fromkeys(PROBLEM_COLUMNS, "text")
    nulls = "".join(
        f"null::{values.SQL_TYPES[kind]} as {identifier(name)}, " for name, kind in types.items()
    )
    empty = f"select {nulls} null::varchar as read_problem_source where false"
    names = [*map(identifier, types), *["read_problem_source as source_file"] * with_source]
    return f"select {', '.join(names)} from ({stack([empty, *selects])})"
