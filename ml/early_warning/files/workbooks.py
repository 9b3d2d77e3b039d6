"""Opens an Excel workbook through a copy, with each cell as its author sees it."""

import io
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from early_warning.files import cache, headers
from early_warning.files.grid import Grid, select_copy
from early_warning.files.problems import FileError, refuse_above
from early_warning.files.sampling import open_bytes

MAX_BYTES = 1_000_000_000
SHEET_ROWS = 1_048_576


def open_workbook(path: Path, label: str, keys: Collection[str]) -> Grid:
    import openpyxl

    with open_bytes(path) as file:
        content = io.BytesIO(file.read(MAX_BYTES + 1))
    refuse_above(
        MAX_BYTES, len(content.getbuffer()), f"The size of {label}, in bytes,", "Save it as CSV."
    )
    size = sum(member.file_size for member in ZipFile(content).infolist())
    refuse_above(MAX_BYTES, size, f"The unzipped size of {label}, in bytes,", "Save it as CSV.")
    # openpyxl warns of styles and extensions that it drops, none of which holds data.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        try:
            workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
        except (KeyError, ValueError, TypeError) as error:
            raise FileError(f"{label} is not an Excel workbook.", "Save it as CSV.") from error
        with closing(workbook):
            sheet, index, header = _find_table(label, workbook.worksheets, keys)
            rows = _filled_rows(label, sheet, index + 1, len(header))
            copy = cache.converted(path, rows, len(header), variant=(sheet.title, index))
    return Grid(header, select_copy(copy), line_word="row")


def _find_table(label: str, sheets: list[Any], keys: Collection[str]) -> tuple[Any, int, list[str]]:
    """The sheet with most of the wanted columns, its header's index, and its header."""
    tables = []
    for sheet in sheets:
        sheet.reset_dimensions()  # Some exporters record a wrong size, which would hide rows.
        rows = list(islice(_texts(sheet), headers.SEARCHED_ROWS))
        matched, width, index = headers.find_header(rows, keys)
        if width:
            tables.append((matched, sheet, index, rows[index]))
    most = max((table[0] for table in tables), default=0)
    best = [table[1:] for table in tables if table[0] == most] or [(None, 0, [])]
    if most and len(best) > 1:
        raise FileError(
            f"{label} has its columns on the sheets {best[0][0].title} and {best[1][0].title}.",
            "Keep one sheet, or save each part as a file of its own.",
        )
    sheet, index, row = best[0]
    return sheet, index, headers.checked_header(label, row)


def _filled_rows(
    label: str, sheet: Any, skipped: int, width: int
) -> Iterator[tuple[int, list[str]]]:
    for number, row in islice(enumerate(_texts(sheet), start=1), skipped, None):
        if headers.width(row):
            if number >= SHEET_ROWS:
                raise FileError(
                    f"{label} fills its sheet to the last row, so Excel has probably cut it short.",
                    "Export it as CSV, without opening it in Excel.",
                )
            yield number, row + [""] * (width - len(row))


def _texts(sheet: Any) -> Iterator[list[str]]:
    return ([_text(cell) for cell in row] for row in sheet.iter_rows())


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    # Excel stores 59.6% as 0.596, and the id 00123 as 123 with the format 00000.
    style = re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    if "%" in style:
        return f"{number.scaleb(2):f}%"
    return f"{number:f}".zfill(len(style) if set(style) == {"0"} else 0)
