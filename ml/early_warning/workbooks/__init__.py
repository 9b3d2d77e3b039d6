"""A workbook for each adviser, from a build's exports. Filled in, it is read back as `contacts`."""

import hashlib
import re
from collections import Counter, defaultdict
from pathlib import Path

from early_warning.errors import EarlyWarningError
from early_warning.warehouse.exported import Row, open_exports
from early_warning.warehouse.exports import replacing
from early_warning.workbooks.sheet import has_entries, save

_ROWS = """
    select
        worklist.*,
        coalesce(adviser_id, concat('no adviser ', programme_id, ' ', study_mode)) as caseload,
        (
            select string_agg(reason, '. ' order by reason_rank) from prediction_reasons as reasons
            where reasons.student_id = worklist.student_id and reasons.term_id = worklist.term_id
                and reasons.module_id = worklist.module_id and reason_rank > 1
        ) as other_reasons
    from worklist
    order by
        list_position(['this_week', 'watch', 'contacted'], priority),
        is_no_contact desc, p_at_risk desc, md5(student_id)
"""


def write_workbooks(exports: Path, folder: Path, *, adviser: str | None = None) -> list[str]:
    """Returns a line about each workbook. One that has been written in is never replaced."""
    with open_exports(exports, ["worklist", "prediction_reasons"]) as source:
        rows, day = source.rows(_ROWS), source.build["as_of_date"]
    # A caseload with no adviser may be spelt like an adviser's id.
    caseloads: dict[tuple[str, bool], list[Row]] = defaultdict(list)
    for row in rows:
        caseloads[row["caseload"], row["adviser_id"] is not None].append(row)
    if adviser is not None and (adviser, True) not in caseloads:
        known = sorted(name for name, is_adviser in caseloads if is_adviser)
        raise EarlyWarningError(
            f"No student on the worklist has the adviser {adviser}. "
            + (f"Its advisers include {', '.join(known[:10])}." if known else "It has no advisers.")
        )

    lines = []
    for caseload, stem in _file_names(sorted(caseloads)).items():
        if adviser is None or caseload == (adviser, True):
            lines.append(_write(caseloads[caseload], folder / f"{stem}_{day}.xlsx"))
    return lines


def _write(rows: list[Row], path: Path) -> str:
    try:
        if path.exists() and has_entries(path):
            return f"Kept {path}, which has been filled in."
        path.parent.mkdir(mode=0o770, parents=True, exist_ok=True)
        with replacing(path) as draft:
            save(rows, draft)
    except OSError as error:
        raise EarlyWarningError(
            f"Cannot write {path}: {error.strerror}. Close it, or choose another folder."
        ) from error
    this_week = sum(row["priority"] == "this_week" for row in rows)
    return f"Wrote {path}: {this_week} for this week, of {len(rows)}."


def _file_names(caseloads: list[tuple[str, bool]]) -> dict[tuple[str, bool], str]:
    """An id may hold anything, and some disks ignore case, so clashing names gain a hash."""
    stems = {each: re.sub(r"[^\w-]+", "-", each[0])[:60].strip("-_") for each in caseloads}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        each: stem
        if stem and uses[stem.casefold()] == 1
        else f"{stem or 'adviser'}-{hashlib.sha256(ascii(each).encode()).hexdigest()[:8]}"
        for each, stem in stems.items()
    }
