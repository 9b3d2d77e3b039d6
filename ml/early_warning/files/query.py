"""Assembles one SELECT from opened files and the problems found in opening them."""

from dataclasses import dataclass

from early_warning.files import conventions, values
from early_warning.files.conventions import Conventions
from early_warning.files.grid import Grid
from early_warning.files.headers import PROBLEM_COLUMNS, Columns
from early_warning.files.problems import FileError
from early_warning.files.sql import identifier, literal, stack

RAGGED_FIX = (
    "Give every row one cell for each column, quote cells that hold the delimiter, "
    "and remove totals and notes. If this is the last line, the file may have been cut short."
)


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    is_typed: bool
    is_id: bool


# Files of one shape share one copy of the parsing SQL, which is slow to plan.
Shape = tuple[tuple[Field, ...], Conventions]


def select_cells(
    grid: Grid, label: str, positions: dict[str, int], columns: Columns, settings: Conventions
) -> tuple[Shape, str]:
    """How to parse one file's wanted cells, and those cells with the place of their row."""
    fields: list[Field] = []
    cells, dates, numbers = [], [], []
    for name, index in positions.items():
        kind, cell, is_typed = columns.types.get(name, "text"), f"c{index}", False
        if stored := grid.stored_types.get(index):
            cell, is_typed = values.from_stored(cell, stored, kind, settings.time_zone)
        elif kind in ("date", "timestamp"):
            dates.append(cell)
        elif kind == "number":
            numbers.append(cell)
        is_id = name in columns.required and "id" in name.lower().split("_")
        cells.append(f"{cell} as cell{len(fields)}")
        fields.append(Field(name, kind, is_typed, is_id))
    order = settings.date_order or conventions.date_order(grid, label, dates)
    found = Conventions(order, settings.time_zone, *conventions.marks(grid, numbers), grid.is_tidy)
    place = f"{literal(label)} as label, '{'line' if grid.delimiter else 'row'}' as line_word, line"
    select = f"select {', '.join(cells)}, {place}, is_ragged from ({grid.rows.sql})"
    return (tuple(fields), found), select


def select_values(shape: Shape, parts: list[str]) -> str:
    """The parsed values, and the first problem of each row."""
    fields, found = shape
    # Only its ids, since other cells may hold anything about a student.
    ids = "".join(f", cell{index}" for index, field in enumerate(fields) if field.is_id)
    ragged = _quoting("the row ", f"concat_ws(', ', null{ids})", " has too many or few cells.")
    checks = [("is_ragged", ragged, literal(None), literal(RAGGED_FIX))]
    parsed, outputs = [], []
    for index, field in enumerate(fields):
        cell, text, value = f"cell{index}", f"cell{index}::varchar", f"value{index}"
        read = cell if field.is_typed else values.parse(cell, field.kind, found, is_id=field.is_id)
        parsed.append(f"{read} as {value}")
        if field.kind == "number" or field.is_typed:
            value = f"case when isfinite({value}) then {value} end"
        outputs.append(f"{value} as {identifier(field.name)}")
        if field.kind != "text" or field.is_id:
            problem, fix = (
                _quoting(f"{field.name} is ", text, "."),
                values.fix(text, field.kind, found),
            )
            checks.append((values.is_unread(text, value), problem, literal(field.name), fix))

    tests, *messages = zip(*checks, strict=True)
    failed = " ".join(f"when {test} then {number}" for number, test in enumerate(tests))
    for name, texts in zip(PROBLEM_COLUMNS, messages, strict=True):
        whens = " ".join(f"when {number} then {text}" for number, text in enumerate(texts))
        outputs.append(f"case when failed is not null then case failed {whens} end end as {name}")
    return f"""
        select {", ".join(outputs)}, read_problem_source
        from (
            select *, case {failed} end as failed
            from (select *, {", ".join(parsed)} from ({stack(parts)}))
        )
    """


def _quoting(before: str, text: str, after: str) -> str:
    """A message that gives the file, the line if it is known, and the start of a text."""
    opening, closing = literal(f": {before}'"), literal(f"'{after}")
    return (
        f"concat(label, ', ' || line_word || ' ' || line, {opening}, left({text}, 80), {closing})"
    )


def select_weight(types: dict[str, str], size: int) -> str:
    """No rows, at no cost, but the planner expects about as many as `size` bytes could hold.

    DuckDB takes any CSV that it has not sniffed for 42 rows, and so would hold the whole of a
    large one in memory as the small side of a join.
    """
    # The planner cannot see through random(), and so prunes nothing.
    absent = _typed("random()::varchar", types)
    return f"select {absent} from range({size // 16}) limit (select floor(random())::integer)"


def select_problem(error: FileError, source: str | None) -> str:
    texts = (error.problem, error.column, error.fix, source)
    pairs = zip(texts, (*PROBLEM_COLUMNS, "read_problem_source"), strict=True)
    return "select " + ", ".join(f"{literal(text)} as {name}" for text, name in pairs)


def select_all(types: dict[str, str], selects: list[str], *, with_source: bool) -> str:
    """Stack the selects under these columns. One that a select lacks is null."""
    types = types | dict.fromkeys(PROBLEM_COLUMNS, "text")
    empty = f"select {_typed('null', types)}, '' as read_problem_source where false"
    names = [*map(identifier, types), *["read_problem_source as source_file"] * with_source]
    return f"select {', '.join(names)} from ({stack([empty, *selects])})"


def _typed(value: str, types: dict[str, str]) -> str:
    return ", ".join(
        f"try_cast({value} as {values.SQL_TYPES[kind]}) as {identifier(name)}"
        for name, kind in types.items()
    )
