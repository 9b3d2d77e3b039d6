"""Assembles one SELECT from opened files and the problems found in opening them."""

from dataclasses import dataclass

from early_warning.files import values
from early_warning.files.conventions import Conventions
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


def select_cells(rows: str, cells: list[str], label: str, line_word: str, source: str) -> str:
    """One file's wanted cells, in the order of its shape's fields."""
    named = "".join(f"{cell} as cell{index}, " for index, cell in enumerate(cells))
    return f"""select {named} line, is_ragged, {literal(label)} as label,
        {literal(f", {line_word} ")} as line_word, {literal(source)} as source from ({rows})"""


def select_values(shape: Shape, parts: list[str]) -> str:
    parsed, outputs = [], []
    cells = ", ".join(f"cell{index}::varchar" for index in range(len(shape.fields)))
    ragged = f"'the row with ''' || left(concat_ws(', ', {cells}), 80) || ''' has too many or too few cells.'"
    checks = [("is_ragged", ragged, literal(None), literal(RAGGED_FIX))]
    for index, field in enumerate(shape.fields):
        cell, value = f"cell{index}", f"value{index}"
        expression = (
            cell
            if field.is_typed
            else values.parse(cell, field.kind, shape.conventions, is_id=field.is_id)
        )
        parsed.append(f"{expression} as {value}")
        if field.kind == "number" or field.is_typed:
            value = f"case when isfinite({value}) then {value} end"
        outputs.append(f"{value} as {identifier(field.name)}")
        if field.kind != "text":
            problem = (
                f"{literal(field.name + ' is ' + chr(39))} || left({cell}::varchar, 80) || '''.'"
            )
            fix = values.fix(f"{cell}::varchar", field.kind, shape.conventions)
            checks.append((values.is_unread(cell, value), problem, literal(field.name), fix))

    def pick(texts: list[str]) -> str:
        whens = " ".join(f"when {number} then {text}" for number, text in enumerate(texts))
        return f"case when failed is not null then case failed {whens} end end"

    tests, problems, names, fixes = (list(each) for each in zip(*checks, strict=True))
    failed = " ".join(f"when {test} then {number}" for number, test in enumerate(tests))
    place = "label || coalesce(line_word || line, '') || ': ' || "
    return f"""
        select
            {", ".join(outputs)},
            {pick([place + problem for problem in problems])} as read_problem,
            {pick(names)} as read_problem_column,
            {pick(fixes)} as read_problem_fix,
            source as read_problem_source
        from (
            select *, case {failed} end as failed
            from (select *, {", ".join(parsed)} from ({stack(parts)}))
        )
    """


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
