"""An opened file, whatever its format."""

from dataclasses import dataclass, field
from pathlib import Path

from early_warning.files.sql import file_literal


@dataclass(frozen=True)
class Grid:
    """`sql` selects the filled rows as `line`, `is_ragged` and the cells c0, c1 and so on."""

    header: list[str]
    sql: str
    line_word: str = "line"
    # Semicolons are the mark of a locale in which 1.234 may be over a thousand.
    delimiter: str | None = None
    # DuckDB's type for each cell that is not text, by position.
    stored_types: dict[int, str] = field(default_factory=dict)


def select_copy(copy: Path) -> str:
    return (
        "select *, false as is_ragged "
        f"from read_parquet({file_literal(copy)}, hive_partitioning = false)"
    )
