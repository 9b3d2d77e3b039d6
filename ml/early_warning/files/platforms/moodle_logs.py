"""Downloads of Moodle's Logs report. Names, addresses and descriptions go no further than this."""

from pathlib import Path
from typing import Any

from early_warning.files import conventions, discovery, values
from early_warning.files.formats import open_file
from early_warning.files.grid import Grid
from early_warning.files.headers import key
from early_warning.files.platforms.tables import Scan, Table, files_under
from early_warning.files.problems import FileError, reading
from early_warning.files.sql import literal, stack
from early_warning.warehouse import FileQuery

DOWNLOADS = Table(
    "downloads",
    dict.fromkeys(["course_id", "user_id", "kind", "origin"], "text")
    | {"occurred_at": "timestamp", "is_acting_as": "boolean"}
    | {"file_number": "bigint", "row_hash": "bigint"},
)
HEADER = [
    *("time", "userfullname", "affecteduser", "eventcontext", "component", "eventname"),
    *("description", "origin", "ipaddress"),
]
# Whatever the language, a description is in English, and opens with whoever acted. Some releases
# write its quotation marks as HTML.
ACTOR = r"(?i)^\s*(?:the )?(?:user|student) with (?:the )?id (?:'|&#?\w+;)?(-?\d+)"
KINDS = {
    "login": "viewed the course with id",
    "resource": r"\W(resource|page|book|url|folder)\W\S* activity|for the (book|folder) ",
    "quiz": r"\W(quiz)\W\S* activity|the quiz with",
    "forum": r"\W(hsu)?forum\W\S* activity|the forum with",
}


def find(folder: Path) -> list[Path]:
    known = discovery.READABLE | discovery.UNREADABLE | {".html"}
    return [path for path in files_under(folder) if discovery.extension(path) in known]


def scan(paths: list[Path], settings: dict[str, Any]) -> Scan:
    grids = {}
    for path in paths:
        with reading(path):
            grids[path] = open_file(path, path.name, HEADER, is_large=False)
    cells = {path: _cells(path, grid) for path, grid in grids.items()}
    held = {name: table for grid in grids.values() for name, table in grid.rows.tables.items()}
    rows = stack(
        [
            f"""select {cells[path]}, {number} as file_number, {literal(path.name)} as label, line,
                is_ragged from ({grid.rows.sql})"""
            for number, (path, grid) in enumerate(grids.items())
        ]
    )
    # One person's downloads share an order, which a short one may not show.
    order = settings.get("date_order") or conventions.date_order(
        Grid([], FileQuery(rows, held)), "A download in moodle_logs", ["moment"]
    )
    written = conventions.Conventions(order, settings.get("time_zone"))
    moment = values.parse("moment", "timestamp", written, is_id=False)
    kinds = " ".join(
        f"when regexp_matches(text, {literal(p)}) then '{k}'" for k, p in KINDS.items()
    )
    # Logging in as somebody shows only as two names, with "as" or its translation between them.
    select = f"""
        select
            course_id, user_id, lower(trim(origin)) as origin, occurred_at, file_number,
            case {kinds} else 'other' end as kind,
            (hash(text, context) >> 1)::bigint as row_hash,
            contains(name, ' as ') or (length(shortest) > 1 and ends_with(name, ' ' || shortest))
                as is_acting_as,
            case
                when is_ragged then concat(label, ', line ', line, ': the row has the wrong width.')
                when occurred_at is null
                    then concat(label, ', line ', line, ': the time is ''', left(moment, 40), '''.')
            end as read_problem
        from (
            select *, arg_min(name, length(name)) over (partition by user_id) as shortest
            from (
                select
                    *,
                    case when not is_ragged then {moment} end as occurred_at,
                    nullif(regexp_extract(text, {literal(ACTOR)}, 1), '') as user_id
                from ({rows})
            )
        )
    """
    return Scan(FileQuery(select, held), list(DOWNLOADS.types))


def _cells(path: Path, grid: Grid) -> str:
    """Headers are translated, so columns go by position unless they are in English."""
    header = [key(name) for name in grid.header]
    if not {"time", "description"} <= set(header):
        if len(header) not in (len(HEADER), len(HEADER) + 1):
            raise FileError(
                f"{path.name} has {len(header)} columns, and a download of the Logs report has 9.",
                "Download it again as CSV, or move it out of moodle_logs.",
            )
        header = ["course", *HEADER][-len(header) :]
    names = {"moment": "time", "name": "userfullname", "context": "eventcontext"}
    names |= {"text": "description", "origin": "origin"}
    cells = [
        f"{f'c{header.index(theirs)}' if theirs in header else 'null'}::varchar as {ours}"
        for ours, theirs in names.items()
    ]
    # A download of the whole site names each row's course.
    stem = literal(Path(path.name.removesuffix(".gz")).stem)
    course = f"c{header.index('course')}" if "course" in header else stem
    return ", ".join([*cells, f"{course} as course_id"])
