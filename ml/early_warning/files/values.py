"""SQL that turns a cell into a value of the layout's types, or gives null.

Each expression tries a cheap test first. DuckDB runs a later branch only on the rows that reach it.
"""

from early_warning.files import dates
from early_warning.files.conventions import PLACEHOLDER, Conventions
from early_warning.files.sql import let, literal, literals, matches

SQL_TYPES = {
    "text": "varchar",
    "number": "double",
    "date": "date",
    "timestamp": "timestamp",
    "boolean": "boolean",
}
PADDING = " \t\r\n\u00a0\u200b\u202f\u3000\ufeff"
TEXT_BLANKS = ["", "NULL", "null", "\\N", "#N/A", "N/A", "n/a", "NaN", "nan", "<NA>", "-", "?"]
# As text, these could be a programme, a country or the answer "None".
BLANKS = [
    *sorted({blank.lower() for blank in TEXT_BLANKS}),
    *("na", "n.a.", "none", "nil", "nat", "(null)", "(blank)", ".", "--", "\u2013", "\u2014"),
]
# A workbook's formula that has failed, or has no saved value.
UNSAVED = "#UNSAVED!"
CELL_ERROR = r"#([A-Z]+!|DIV/0!|NAME\?)"
TRUE, FALSE = ["true", "t", "yes", "y", "1", "1.0"], ["false", "f", "no", "n", "0", "0.0"]
NUMERIC = ("INT", "DOUBLE", "FLOAT", "DECIMAL")


def from_stored(cell: str, stored: str, kind: str, time_zone: str | None) -> tuple[str, bool]:
    """A typed Parquet cell, and whether it now has the wanted type. If not, it is text to parse."""
    if stored == "TIMESTAMP WITH TIME ZONE":
        cell = dates.local_time(cell, time_zone)
    is_number = stored.partition("(")[0].removesuffix("EGER").endswith(NUMERIC)
    # A 32-bit 59.6 widens to 59.599998, so it goes by way of its shortest text.
    if kind == "number" and is_number:
        return f"{cell}{'::varchar' * (stored == 'FLOAT')}::double", True
    if kind in ("date", "timestamp") and stored.startswith(("DATE", "TIMESTAMP")):
        return f"try_cast({cell} as {kind})", True
    if is_number and "INT" not in stored:
        # pandas stores whole-number ids as floats as soon as one is missing.
        return rf"regexp_replace({cell}::varchar, '\.0+$', '')", False
    return (f"try(decode({cell}))" if stored == "BLOB" else f"{cell}::varchar"), False


def parse(cell: str, kind: str, conventions: Conventions, *, is_id: bool) -> str:
    if kind == "text":
        return _text(cell, is_id=is_id, is_tidy=conventions.is_tidy)
    if kind == "number":
        return _number(cell, conventions)
    if kind == "boolean":
        word = f"lower({_trimmed(cell)})"
        return f"""case when {word} in {literals(TRUE)} then true
            when {word} in {literals(FALSE)} then false end"""
    return f"({dates.parse_timestamp(cell, _trimmed(cell), conventions)})::{kind}"


def joined(cells: list[str]) -> str:
    """The cells that are filled, with a space between them. A cell's error spoils the whole."""
    parts = ", ".join(_text(cell, is_id=False, is_tidy=False) for cell in cells)
    errors = " ".join(f"when {matches(cell, CELL_ERROR)} then {cell}" for cell in cells)
    return f"case {errors} else concat_ws(' ', {parts}) end"


def is_code(cell: str) -> str:
    """Whether a cell holds a word or two, other than a way to write a blank."""
    is_word = matches(cell, r"\s*[A-Za-z][A-Za-z _-]{0,19}")
    return f"({is_word} and lower(trim({cell})) not in {literals(BLANKS)})"


def is_unread(cell: str, value: str, kind: str) -> str:
    """Whether a cell that gave no value held something other than a blank."""
    filled = f"lower({_trimmed(cell)}) not in {literals(BLANKS)}"
    if kind in ("date", "timestamp"):
        filled += f" and not {matches(_trimmed(cell), PLACEHOLDER)}"
    is_read = f"isfinite({value})" if kind == "number" else f"{value} is not null"
    return f"case when {is_read} then false when {cell} <> '' then {filled} end"


def fix(cell: str, kind: str, conventions: Conventions) -> str:
    formula = "Its formula has failed, or has no saved value. Correct it in Excel, and save again."
    return f"if({matches(cell, CELL_ERROR)}, {literal(formula)}, {_fix(cell, kind, conventions)})"


def _fix(cell: str, kind: str, conventions: Conventions) -> str:
    if kind == "text":
        return literal("A spreadsheet has rounded this id. Export the column again, as text.")
    if kind == "number":
        doubt = "It could be a decimal or over a thousand. Remove the thousands separators, or "
        doubt += "write decimals with another number of places."
        plain = "Write a number, such as 59.6, or leave it blank."
        is_doubtful = matches(cell, r"[\s+-]*\d{1,3}[.,]\d{3}[\s%]*")
        return f"if({is_doubtful}, {literal(doubt)}, {literal(plain)})"
    if kind == "boolean":
        return literal("Write true or false, yes or no, or 1 or 0.")
    return dates.date_fix(cell, conventions)


def _trimmed(cell: str) -> str:
    # ="007" is how exporters stop a spreadsheet from dropping the zeros.
    unwrapped = rf"""regexp_replace({cell}, '^\s*[= ]"(.*)"\s*$', '\1')"""
    return f"trim({unwrapped}, {literal(PADDING)})"


def _text(cell: str, *, is_id: bool, is_tidy: bool) -> str:
    # ASCII that starts like a word and ends visibly has nothing to trim or unwrap.
    is_clean = f"{cell} >= '0' and strlen({cell}) = length({cell}) and reverse({cell}) >= '#'"
    is_clean += f" and not contains({cell}, '+')" * is_id
    is_clean = f"{cell} >= '$'" if is_tidy else is_clean
    text = f"nfc_normalize({_trimmed(cell)})"
    if is_id:
        # A spreadsheet shortens long ids to 1.23457E+11, which would merge students.
        is_value = "not " + matches(text, rf"(\d([.,]\d+)?[eE]\+\d+)?|{CELL_ERROR}")
    else:
        blanks = ", ".join(map(literal, TEXT_BLANKS))
        is_clean += f" and (strlen({cell}) > 4 or {cell} not in ({blanks}))"
        is_value = f"{text} not in ({blanks}) and not {matches(text, CELL_ERROR)}"
    return f"case when {is_clean} then {cell} when {cell} <> '' and {is_value} then {text} end"


def _number(cell: str, conventions: Conventions) -> str:
    # The cast also takes 1_000.
    is_plain = f"not contains({cell}, '_')"
    if conventions.point != "decimal":
        is_plain += f" and not contains({cell}, '.')"

    def cast(group: str, decimal: str) -> str:
        return f"try_cast(replace(replace(bare, '{group}', ''), '{decimal}', '.') as double)"

    def reading(mark: str, other: str, meaning: str | None) -> str:
        return {"decimal": cast(other, mark), "thousands": cast(mark, other), None: "null"}[meaning]

    readings = {
        r"[1-9]\d{0,2}\.\d{3}": reading(".", ",", conventions.point),
        r"[1-9]\d{0,2},\d{3}": reading(",", ".", conventions.comma),
        r"\d*\.?\d*([eE][+-]?\d+)?|\d{1,3}(,\d\d\d?)*,\d{3}(\.\d+)": cast(",", "."),
        r"\d*,\d*([eE][+-]?\d+)?|\d{1,3}(\.\d{3})+(,\d+)?": cast(".", ","),
        r"\d{1,3}(,\d\d\d?)+,\d{3}": cast(",", "."),
    }
    whens = " ".join(
        f"when {matches('bare', f'[+-]?({pattern})')} then {value}"
        for pattern, value in readings.items()
    )
    signed = f"replace({_trimmed(cell)}, '\u2212', '-')"
    ungrouped = literal("[\\pZ'\u2019](\\d{3})|\\pZ*%$")
    repaired = let(
        "bare", rf"regexp_replace({signed}, {ungrouped}, '\1', 'g')", f"case {whens} end"
    )
    fast = f"try_cast({cell} as double)"
    return f"""coalesce(
        case when {is_plain} then {fast} end, case when {cell} <> '' then {repaired} end
    )"""
