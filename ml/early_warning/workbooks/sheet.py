"""The layout of one adviser's workbook."""

from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from early_warning.warehouse.exported import Row

TEXT, DATE = "@", "yyyy-mm-dd"
# Each column's width and format. The headers are the tables' own, so the file reads back as it is.
COLUMNS = {
    "student_id": (13, TEXT),
    "priority": (11, TEXT),
    "change": (9, TEXT),
    "module_id": (12, TEXT),
    "reason": (46, TEXT),
    "other_reasons": (60, TEXT),
    "contacted_on": (15, DATE),
    "result": (12, TEXT),
    "p_at_risk": (11, "0%"),
    "days_since_active": (19, "0"),
    "flagged_modules": (18, "0"),
    "first_flagged_on": (17, DATE),
    "last_contacted_on": (19, DATE),
    "evidence_through": (19, DATE),
    "adviser_id": (14, TEXT),
}
TO_FILL = ("contacted_on", "result")
GUIDE = (
    "Start at the top. The students marked this_week are the ones to contact now.",
    "After an attempt, fill in the two yellow cells: the date, and reached, no_reply or "
    "not_needed. A date with no result counts as reached. For a second attempt, add a row with the "
    "student's id. Save the file, and return it.",
    "A student you reached is due again in three weeks, or sooner if they get worse. One who did "
    "not reply is on next week's list.",
    "change compares with a week ago: new to the list, worse, same or better.",
    "p_at_risk is the chance of leaving that module or of a low result in it. The reasons describe "
    "the student's record. They are not causes, so ask before you assume.",
    "A flag is a reason to offer help, and nothing else. Do not pass this file on.",
)
_YELLOW, _BLUE = (PatternFill("solid", fgColor=colour) for colour in ("FFF8DC", "E4F0F8"))
_WRAPPED, _BOLD = Alignment(wrap_text=True, vertical="top"), Font(bold=True)


def save(rows: list[Row], path: Path) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Students")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(COLUMNS))}{len(rows) + 1}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.print_title_rows = "1:1"
    sheet.print_area = f"A1:{get_column_letter([*COLUMNS].index(TO_FILL[-1]) + 1)}{len(rows) + 1}"
    rules = {
        # A slip in the year would otherwise pass for a contact that is yet to be made.
        "contacted_on": DataValidation("date", "TODAY()-300", "TODAY()", operator="between"),
        "result": DataValidation("list", '"reached,no_reply,not_needed"'),
    }
    for number, (name, (width, _)) in enumerate(COLUMNS.items(), start=1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = width
        if rule := rules.get(name):
            rule.allow_blank = rule.showErrorMessage = True
            rule.add(f"{letter}2:{letter}{len(rows) + 100}")
            sheet.data_validations.append(rule)

    header = [_cell(sheet, TEXT, font=_BOLD) for _ in COLUMNS]
    sheet.append([_holding(cell, name) for cell, name in zip(header, COLUMNS, strict=True)])
    # Styling a cell is slow, and a row is written as it is appended, so each row reuses its cells.
    cells = {
        is_urgent: {
            name: _cell(sheet, style, fill=_YELLOW if name in TO_FILL else fill)
            for name, (_, style) in COLUMNS.items()
        }
        for is_urgent, fill in ((True, _BLUE), (False, PatternFill()))
    }
    for row in rows:
        own = cells[row["priority"] == "this_week"]
        sheet.append([_holding(cell, row.get(name)) for name, cell in own.items()])

    guide = workbook.create_sheet("How to use it")
    guide.column_dimensions["A"].width = 110
    for line in GUIDE:
        guide.append([_holding(_cell(guide, TEXT), line)])
    workbook.save(path)


def has_entries(path: Path) -> bool:
    """Whether someone has recorded a contact or added a column. They may have, if it is odd."""
    try:
        with path.open("rb") as file:
            header, *rows = openpyxl.load_workbook(file, read_only=True)["Students"].values
    except (BadZipFile, KeyError, ValueError):
        return True
    places = [place for place, name in enumerate(COLUMNS) if name in TO_FILL]
    return [*header] != [*COLUMNS] or any(
        any(row[place : place + 1]) or any(row[len(COLUMNS) :]) for row in rows for place in places
    )


def _cell(sheet: Any, style: str, **looks: Any) -> Any:
    cell = openpyxl.cell.WriteOnlyCell(sheet)
    cell.number_format, cell.alignment = style, _WRAPPED
    for name, look in looks.items():
        setattr(cell, name, look)
    return cell


def _holding(cell: Any, value: Any) -> Any:
    """Text stays text, even if it starts with an equals sign."""
    is_text = isinstance(value, str)
    cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) if is_text else value
    if is_text:
        cell.data_type = "s"
    return cell
