"""Finds the header row under any title, and the wanted columns in it."""

import re
import statistics
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from early_warning.files.problems import FileError, refuse_above

FIRST_ROWS = 100
MAX_COLUMNS = 1_000
PROBLEM_COLUMNS = ("read_problem", "read_problem_column", "read_problem_fix")


@dataclass(frozen=True)
class Columns:
    """The columns wanted from a file."""

    required: dict[str, str]
    optional: dict[str, str] = field(default_factory=dict)
    # By our name, the headers whose cells are joined to make it, or the one value that it has.
    mapped: dict[str, list[str]] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)
    keep_extra: bool = False
    # The input's name in ews_columns, if it can be mapped there.
    input_name: str | None = None
    # Numbers that may be a word instead, such as EX, which goes to a column named with `_code`.
    coded: Sequence[str] = ()
    # Whether it is harmless for two files to hold the same rows.
    may_repeat: bool = False

    @property
    def types(self) -> dict[str, str]:
        return self.required | self.optional

    def headers(self) -> dict[str, list[str]]:
        """The headers that each column is read from."""
        claimed = {key(theirs) for each in self.mapped.values() for theirs in each}
        own = {name: [name] for name in self.types if key(name) not in claimed}
        return own | self.mapped | {name: [] for name in self.constants}

    def header_keys(self) -> set[str]:
        return {key(theirs) for each in self.headers().values() for theirs in each}


def key(header: str) -> str:
    """`Student ID`, `studentId` and `student_id` are one name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", header).casefold())


def snake_case(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def width(row: Sequence[str]) -> int:
    """The number of cells, up to the last that is filled."""
    return next((index for index in range(len(row), 0, -1) if row[index - 1].strip()), 0)


def find_header(rows: Sequence[Sequence[str]], keys: Collection[str]) -> tuple[int, int, int]:
    """How many wanted names the likeliest header has, the table's width, and the header's index.

    Without a wanted name to go by, it is the first row that is as wide as the table.
    """
    widths = [width(row) for row in rows]
    usual = statistics.median_high([each for each in widths if each] or [0])
    scores = [
        (len({key(cell) for cell in row if key(cell) in keys}), size >= usual)
        for row, size in zip(rows, widths, strict=True)
    ]
    if not usual:
        return 0, 0, 0
    index = scores.index(max(scores))
    return scores[index][0], usual, index


def checked_header(label: str, row: Sequence[str]) -> list[str]:
    if not width(row):
        raise FileError(f"{label} is empty.", "Give it a header row, or remove it.")
    refuse_above(MAX_COLUMNS, width(row), f"The number of columns in {label}", "Remove some.")
    return [cell.strip() for cell in row[: width(row)]]


def match_columns(
    label: str, header: list[str], columns: Columns
) -> tuple[dict[str, list[int]], list[FileError]]:
    """The positions of each wanted column that the header has, and what is missing or repeated."""
    keys, wanted = [key(cell) for cell in header], columns.headers()
    for cell in unread(header, columns) if columns.keep_extra else []:
        wanted.setdefault(snake_case(cell), [cell])

    positions: dict[str, list[int]] = {}
    errors = []
    for name in dict.fromkeys([*columns.types, *wanted]):
        counts = {theirs: keys.count(key(theirs)) for theirs in wanted.get(name, [name])}
        repeated = [theirs for theirs, count in counts.items() if count > 1]
        absent = [theirs for theirs, count in counts.items() if not count or name not in wanted]
        if repeated or name in PROBLEM_COLUMNS:
            problem = f"{label} gives more than one column the name {[*repeated, name][0]}."
            errors.append(FileError(problem, "Rename or remove all but one.", column=name))
        elif not absent:
            positions[name] = [keys.index(key(theirs)) for theirs in wanted[name]]
        elif name in columns.required or name in columns.mapped:
            shown = ", ".join(cell[:40] for cell in header[:30])
            problem = f"{label} has no column {absent[0]}. Its columns are: {shown}."
            fix = "Add the column" + ", or give its header in ews_columns" * bool(
                columns.input_name
            )
            errors.append(FileError(problem, f"{fix}.", column=name))
    return positions, errors


def unread(header: list[str], columns: Columns) -> list[str]:
    """The headers that no column is read from. One without a name is R's or pandas' row numbers."""
    wanted = columns.header_keys()
    named = [cell for cell in header if not re.fullmatch(r"(unnamed\d+|indexlevel\d+)?", key(cell))]
    return [cell for cell in named if key(cell) not in wanted]
