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
    """The columns wanted from a file. `renamed` maps our names to the file's headers."""

    required: dict[str, str]
    optional: dict[str, str] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)
    keep_extra: bool = False
    rename_hint: str = ""

    @property
    def types(self) -> dict[str, str]:
        return self.required | self.optional

    def header_keys(self) -> set[str]:
        return {key(self.renamed.get(name, name)) for name in self.types}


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
) -> tuple[dict[str, int], list[FileError]]:
    """The position of each wanted column that the header has, and what is missing or repeated."""
    keys = [key(cell) for cell in header]
    claimed = {key(theirs) for theirs in columns.renamed.values()}
    wanted = {name: key(name) for name in columns.types if key(name) not in claimed}
    wanted |= {name: key(theirs) for name, theirs in columns.renamed.items()}
    if columns.keep_extra:
        for cell in header:
            # A column without a name is the row numbers that R and pandas write.
            is_new = key(cell) not in wanted.values() and snake_case(cell) not in wanted
            if is_new and not re.fullmatch(r"(unnamed\d+|indexlevel\d+)?", key(cell)):
                wanted[snake_case(cell)] = key(cell)

    positions, errors = {}, []
    for name in [*columns.types, *(name for name in wanted if name not in columns.types)]:
        found = [index for index, each in enumerate(keys) if each == wanted.get(name)]
        theirs = columns.renamed.get(name, name)

        if len(found) > 1 or name in PROBLEM_COLUMNS:
            problem = f"{label} gives more than one column the name {theirs}."
            errors.append(FileError(problem, "Rename or remove all but one.", column=name))
        elif found:
            positions[name] = found[0]
        elif name in columns.required or name in columns.renamed:
            shown = ", ".join(cell[:40] for cell in header[:30])
            problem = f"{label} has no column {theirs}. Its columns are: {shown}."
            errors.append(FileError(problem, f"Add the column{columns.rename_hint}.", column=name))
    return positions, errors
