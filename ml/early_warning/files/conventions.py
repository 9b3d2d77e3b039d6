"""Works out from a file's own values how it writes dates and decimals."""

from dataclasses import dataclass

from early_warning.files.grid import Grid
from early_warning.files.problems import FileError
from early_warning.files.sql import fetch, literal

SURVEYED_ROWS = 100_000

_SMALL, _LARGE, _GAP = r"(0?[1-9]|1[0-2])", r"(1[3-9]|2\d|3[01])", r"[-/. ]+"
DATE_CLUES = {
    "day_first": rf"^\s*{_LARGE}{_GAP}{_SMALL}{_GAP}\d\d",
    "month_first": rf"^\s*{_SMALL}{_GAP}{_LARGE}{_GAP}\d\d",
    "either_order": rf"^\s*{_SMALL}{_GAP}{_SMALL}{_GAP}\d\d",
}
# A mark is decimal if no thousands separator could stand there.
_DECIMAL = r"\d{0}(\d\d?|\d{{4,}})[\s%]*$|(^[\s+-]*0|\d{{4}}){0}\d|\d{1}\d{{3}}[.,]\d"
NUMBER_CLUES = {
    "point": _DECIMAL.format(r"\.", ","),
    "comma": _DECIMAL.format(",", r"\."),
    "either_mark": r"^[\s+-]*[1-9]\d{0,2}[.,]\d{3}[\s%]*$",
}


@dataclass(frozen=True)
class Conventions:
    date_order: str | None = None
    time_zone: str | None = None
    # What 1.234 and 1,234 mean: "decimal", "thousands", or None where nothing settles it.
    point: str | None = "decimal"
    comma: str | None = None


def survey(
    grid: Grid,
    label: str,
    cells: dict[str, tuple[int, str]],
    settings: Conventions,
) -> Conventions:
    """`cells` gives each column's position and wanted type. One clear value settles a file."""

    def find(clues: dict[str, str], *types: str) -> dict[str, tuple[str, str]]:
        texts = {name: f"c{index}" for name, (index, kind) in cells.items() if kind in types}
        found = _first_matches(f"{grid.sql} limit {SURVEYED_ROWS}", texts, clues)
        # Only a doubt is worth a scan of the whole file.
        if found and all(clue.startswith("either") for clue in found):
            return _first_matches(grid.sql, texts, clues)
        return found

    order = settings.date_order or _date_order(label, find(DATE_CLUES, "date", "timestamp"))
    marks = set(find(NUMBER_CLUES, "number")) - {"either_mark"}
    if marks == {"point"}:
        return Conventions(order, settings.time_zone, "decimal", "thousands")
    if marks == {"comma"}:
        # In a workbook, the true numbers come with points even if typed-in text has commas.
        point = "thousands" if grid.delimiter else None
        return Conventions(order, settings.time_zone, point, "decimal")
    is_doubtful = grid.delimiter == ";" or (marks and grid.delimiter)
    return Conventions(order, settings.time_zone, None if is_doubtful else "decimal", None)


def _first_matches(
    rows: str, texts: dict[str, str], clues: dict[str, str]
) -> dict[str, tuple[str, str]]:
    """For each clue that some value matches, a column and that value."""
    searches = {
        (clue, name): f"min({cell}) filter (regexp_matches({cell}, {literal(pattern)}))"
        for clue, pattern in clues.items()
        for name, cell in reversed(texts.items())
    }
    if not searches:
        return {}
    [values] = fetch(f"select {', '.join(searches.values())} from ({rows})")
    return {
        clue: (name, value) for (clue, name), value in zip(searches, values, strict=True) if value
    }


def _date_order(label: str, found: dict[str, tuple[str, str]]) -> str | None:
    orders = [clue for clue in found if clue != "either_order"]
    if len(orders) == 2:
        raise FileError(
            f"{label} has both day-first and month-first dates: "
            f"'{found['day_first'][1]}' and '{found['month_first'][1]}'.",
            "Write them all as YYYY-MM-DD, or set ews_date_order to list those that break it.",
            column=found["month_first"][0],
        )
    if found and not orders:
        name, value = found["either_order"]
        raise FileError(
            f"{label}: {name} is '{value}', and no date in the file shows whether the day or the "
            "month comes first.",
            "Set ews_date_order to day_first or month_first.",
            column=name,
        )
    return orders[0] if orders else None
