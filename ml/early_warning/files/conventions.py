"""Works out from a file's own values how it writes dates and decimals."""

from dataclasses import dataclass

from early_warning.files.grid import Grid
from early_warning.files.problems import FileError
from early_warning.files.sql import literal, matches

SURVEYED_ROWS = 100_000

# Databases write a date in one of these years for "none", and a time zone can tip it into the next.
PLACEHOLDER_YEARS = (
    *(0, 1, 1752, 1753, 1899, 1900, 1901, 1969, 1970),
    *(2079, 2099, 2100, 2999, 3000, 4000, 4712, 9999, 10000),
)
_YEAR = f"({'|'.join(f'{year:04}' for year in PLACEHOLDER_YEARS)})"
PLACEHOLDER = rf"[0\W]+|-?infinity|{_YEAR}(\d{{4}}|\D.*)|\w{{1,9}}\W+\w{{1,9}}\W+{_YEAR}(\D.*)?"

_SMALL, _LARGE, _GAP = r"(0?[1-9]|1[0-2])", r"(1[3-9]|2\d|3[01])", r"[-/. ]+"
DATE_CLUES = {
    "day_first": rf"^\s*{_LARGE}{_GAP}{_SMALL}{_GAP}\d\d",
    "month_first": rf"^\s*{_SMALL}{_GAP}{_LARGE}{_GAP}\d\d",
    "either": rf"^\s*{_SMALL}{_GAP}{_SMALL}{_GAP}\d\d",
}
# A mark is decimal if no thousands separator could stand there.
_DECIMAL = r"\d{0}(\d\d?|\d{{4,}})[\s%]*$|(^[\s+-]*0|\d{{4}}){0}\d|\d{1}\d{{3}}[.,]\d"
NUMBER_CLUES = {
    ".": _DECIMAL.format(r"\.", ","),
    ",": _DECIMAL.format(",", r"\."),
    "either": r"^[\s+-]*[1-9]\d{0,2}[.,]\d{3}[\s%]*$",
}


@dataclass(frozen=True)
class Conventions:
    date_order: str | None = None
    time_zone: str | None = None
    # What 1.234 and 1,234 mean: "decimal", "thousands", or None where nothing settles it.
    point: str | None = "decimal"
    comma: str | None = None
    is_tidy: bool = False


def date_order(grid: Grid, label: str, cells: list[str]) -> str | None:
    real = [f"case when not {matches(cell, PLACEHOLDER)} then {cell} end" for cell in cells]
    found = _clues(grid, real, DATE_CLUES)
    doubtful = found.pop("either", None)
    if len(found) == 2:
        raise FileError(
            f"{label} has both day-first and month-first dates: "
            f"'{found['day_first']}' and '{found['month_first']}'.",
            "Write them all as YYYY-MM-DD, or set ews_date_order to list those that break it.",
        )
    if doubtful and not found:
        raise FileError(
            f"{label} has the date '{doubtful}', and none that shows whether the day or the month "
            "comes first.",
            "Set ews_date_order to day_first or month_first.",
        )
    return next(iter(found), None)


def marks(grid: Grid, cells: list[str]) -> tuple[str | None, str | None]:
    """What a point means before three digits, and what a comma does."""
    found = _clues(grid, cells, NUMBER_CLUES).keys() - {"either"}
    if found == {"."}:
        return "decimal", "thousands"
    if found == {","}:
        # In a workbook, the true numbers come with points even if typed-in text has commas.
        return "thousands" if grid.delimiter else None, "decimal"
    # Semicolons are the sign of a locale in which 1.234 may be over a thousand.
    return None if grid.delimiter == ";" or (found and grid.delimiter) else "decimal", None


def _clues(grid: Grid, cells: list[str], patterns: dict[str, str]) -> dict[str, str]:
    """A value for each clue that the cells hold. Only a doubt is worth a scan of the whole file."""
    searches = [f"min(v) filter (regexp_matches(v, {literal(p)}))" for p in patterns.values()]
    found: dict[str, str] = {}
    for rows in (f"(from grid limit {SURVEYED_ROWS})", "grid") if cells else ():
        texts = f"select distinct unnest([{', '.join(cells)}]) as v from {rows}"
        [values] = grid.fetch(f"select {', '.join(searches)} from ({texts})")
        found = {clue: value for clue, value in zip(patterns, values, strict=True) if value}
        if found.keys() != {"either"}:
            break
    return found
