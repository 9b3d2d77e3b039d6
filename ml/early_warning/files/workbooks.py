"""Opens an Excel workbook, with each cell as its author sees it.

It takes openpyxl, which gives each cell's format: 59.6% is stored as 0.596, and 007 as 7.
"""

import io
import re
import warnings
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
import pyarrow as pa

from early_warning.files import grid, headers
from early_warning.files.problems import FileError, refuse_above
from early_warning.files.values import UNSAVED

SHEET_ROWS = 1_048_576
# Strict OOXML differs from the usual kind by the addresses of its namespaces.
STRICT, USUAL = rb"purl\.oclc\.org/ooxml/(\w+)/", rb"schemas.openxmlformats.org/\1/2006/"


def open_workbook(path: Path, label: str, keys: Collection[str]) -> grid.Grid:
    # openpyxl warns of styles and extensions that it drops, none of which holds data.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        content = _as_usual(path, label)
        sheet, index = _find_table(label, _load(content, label, data_only=True).worksheets, keys)
        texts = _texts(sheet)
        for row, column in _unsaved_formulas(content, label, sheet):
            texts[row][column] = UNSAVED
    first, *body = texts[index:]
    header = headers.checked_header(label, first)
    rows = {number: row for number, row in enumerate(body, index + 2) if headers.width(row)}
    if SHEET_ROWS in rows:
        raise FileError(
            f"{label} fills its sheet to the last row, so Excel has probably cut it short.",
            "Export it as CSV, without opening it in Excel.",
        )
    columns = {"line": pa.array(rows, pa.int64()), "is_ragged": pa.repeat(False, len(rows))}
    for position in range(len(header)):
        cells = (row[position] if position < len(row) else "" for row in rows.values())
        columns[f"c{position}"] = pa.array(cells, pa.string())
    return grid.Grid(header, grid.held(pa.table(columns)))


def _as_usual(path: Path, label: str) -> bytes:
    """The workbook, uncompressed."""
    saved, usual = ZipFile(io.BytesIO(grid.read_bytes(path, label))), io.BytesIO()
    size = sum(member.file_size for member in saved.infolist())
    refuse_above(grid.MAX_HELD_BYTES, size, f"{label}'s unzipped size", grid.TOO_LARGE_FIX)
    with ZipFile(usual, "w") as archive:
        for name in saved.namelist():
            archive.writestr(name, re.sub(STRICT, USUAL, saved.read(name)))
    return usual.getvalue()


def _load(content: bytes, label: str, *, data_only: bool) -> Any:
    try:
        return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
    except (KeyError, ValueError, TypeError) as error:
        raise FileError(f"{label} is not an Excel workbook.", "Save it as CSV.") from error


def _unsaved_formulas(content: bytes, label: str, sheet: Any) -> Iterator[tuple[int, int]]:
    """Programs that write formulas leave them with no value, or with 0 for Excel to correct."""
    if not re.search(rb"[<:]f[ >]", content):
        return
    is_uncalculated = re.search(rb'fullCalcOnLoad="(1|true)"', content)
    written = _load(content, label, data_only=False)[sheet.title]
    written.reset_dimensions()
    for cell, formula in zip(chain(*sheet.rows), chain(*written.rows), strict=True):
        is_missing = cell.value is None and cell.data_type != "str"
        if formula.data_type == "f" and (is_missing or (is_uncalculated and not cell.value)):
            yield formula.row - 1, formula.column - 1


def _find_table(label: str, sheets: list[Any], keys: Collection[str]) -> tuple[Any, int]:
    """The sheet with most of the wanted columns, and its header's index."""
    tables = [(*headers.find_header(_texts(s, headers.FIRST_ROWS), keys), s) for s in sheets]
    most = max((matched for matched, *_ in tables), default=0)
    best = [(sheet, index) for matched, width, index, sheet in tables if width and matched == most]
    if not best:
        raise FileError(f"{label} is empty.", "Give it a header row, or remove it.")
    if most and len(best) > 1:
        raise FileError(
            f"{label} has its columns on the sheets {best[0][0].title} and {best[1][0].title}.",
            "Keep one sheet, or save each part as a file of its own.",
        )
    return best[0]


def _texts(sheet: Any, limit: int | None = None) -> list[list[str]]:
    sheet.reset_dimensions()  # Some exporters record a wrong size, which would hide rows.
    return [[_text(cell) for cell in row] for row in sheet.iter_rows(max_row=limit)]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    style = re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    if "%" in style:
        return f"{number.scaleb(2):f}%"
    return f"{number:f}".zfill(len(style) if set(style) == {"0"} else 0)
