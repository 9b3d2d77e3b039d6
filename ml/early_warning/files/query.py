"""Assembles one SELECT from opened files and the problems found in opening them."""

from dataclasses import dataclass

from early_warning.files import conventions, values
from early_warning.files.conventions import PLACEHOLDER_YEARS, Conventions
from early_warning.files.grid import Grid
from early_warning.files.headers import PROBLEM_COLUMNS, Columns
from early_warning.files.problems import FileError
from early_warning.files.sql import identifier, literal, matches, stack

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
    grid: Grid, label: str, positions: dict[str, list[int]], columns: Columns, settings: Conventions
) -> tuple[Shape, str]:
    """How to parse one file's wanted cells, and those cells with the place of their row."""
    fields: list[Field] = []
    cells = []
    dates: list[str] = []
    numbers: list[str] = []
    # One column may hold both grade points and letters.
    is_mixed = positions.get("final_mark") == positions.get("final_grade", []) != []
    for name, indexes in positions.items():
        kind, is_typed = columns.types.get(name, "text"), False
        if not indexes:
            cell = literal(columns.constants[name])
        elif len(indexes) > 1:
            cell = values.joined([_cell(grid, each, "text", settings)[0] for each in indexes])
        else:
            cell, is_typed = _cell(grid, indexes[0], kind, settings)
        if is_mixed and name in ("final_mark", "final_grade") and not is_typed:
            is_number = matches(cell, r"[\d\pZ.,%+-]*")
            cell = f"case when {is_number} = {name == 'final_mark'} then {cell} end"
        if name in columns.coded and not is_typed:
            cells.append(f"case when {values.is_code(cell)} then {cell} end as cell{len(fields)}")
            fields.append(Field(f"{name}_code", "text", is_typed=False, is_id=False))
            cell = f"case when not {values.is_code(cell)} then {cell} end"
        if not is_typed and kind in ("date", "timestamp", "number"):
            (numbers if kind == "number" else dates).append(cell)
        cells.append(f"{cell} as cell{len(fields)}")
        is_id = name in columns.required and "id" in name.lower().split("_")
        fields.append(Field(name, kind, is_typed, is_id))
    order = settings.date_order or conventions.date_order(grid, label, dates)
    is_tidy = grid.is_tidy and all(len(indexes) == 1 for indexes in positions.values())
    found = Conventions(order, settings.time_zone, *conventions.marks(grid, numbers), is_tidy)
    place = f"{literal(label)} as label, '{'line' if grid.delimiter else 'row'}' as line_word, line"
    select = f"select {', '.join(cells)}, {place}, is_ragged from ({grid.rows.sql})"
    return (tuple(fields), found), select


def _cell(grid: Grid, index: int, kind: str, settings: Conventions) -> tuple[str, bool]:
    stored = grid.stored_types.get(index)
    if stored is None:
        return f"c{index}", False
    return values.from_stored(f"c{index}", stored, kind, settings.time_zone)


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
        is_unread = values.is_unread(text, value, field.kind)
        # The cells of a ragged row may have slipped a column.
        is_kept = "true" if field.is_id else "not is_ragged"
        if field.kind == "number" or field.is_typed:
            is_kept += f" and isfinite({value})"
        # A person writes an override's expiry, and may mean a far one.
        if field.kind in ("date", "timestamp") and field.name != "expires_on":
            is_real = f"year({value}) not in {PLACEHOLDER_YEARS}"
            is_kept += f" and ({value} between '1971-01-01' and '2078-01-01' or {is_real})"
        outputs.append(f"case when {is_kept} then {value} end as {identifier(field.name)}")
        problem, fix = _quoting(f"{field.name} is ", text, "."), values.fix(text, field.kind, found)
        checks.append((is_unread, problem, literal(field.name), fix))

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


def select_all(
    types: dict[str, str], selects: list[str], *, with_source: bool, hint: str | None = None
) -> str:
    """Stack the selects under these columns. One that a select lacks is null.

    A hint is about the input and not a row, so it is a column that is there only if there is one.
    """
    types = types | dict.fromkeys(PROBLEM_COLUMNS, "text")
    empty = f"select {_typed('null', types)}, '' as read_problem_source where false"
    names = [*map(identifier, types), *["read_problem_source as source_file"] * with_source]
    names += [f"{literal(hint)} as read_problem_hint"] if hint else []
    return f"select {', '.join(names)} from ({stack([empty, *selects])})"


def _typed(value: str, types: dict[str, str]) -> str:
    return ", ".join(
        f"try_cast({value} as {values.SQL_TYPES[kind]}) as {identifier(name)}"
        for name, kind in types.items()
    )
