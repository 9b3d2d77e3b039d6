"""The simulated records as a registry and a platform would really keep them.

The shares are guesses at an ordinary institution. Most changes alter how a fact is written, and not
the fact. None is a mistake that someone should correct, so none gives a warning.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from early_warning.demo.catalogue import TERM_DAYS, TERMS, days

CLOSED_TERM = "2024-spring"  # The registry closed every enrolment on its last day.
TWO_SECTIONS, ON_PAPER = "ECO201", "ANA101/.*/essay"
_STARTS = TERMS.set_index("term_id")["starts_on"]


def untidy(tables: dict[str, pa.Table], random: np.random.Generator) -> dict[str, pa.Table]:
    frames = {name: table.to_pandas() for name, table in tables.items() if name != "activity"}
    for change in (_leaving, _sections, _allowances, _scores, _optional_work, _ids, _repeats):
        change(frames, random)
    changed = {
        name: pa.Table.from_pandas(frame, preserve_index=False) for name, frame in frames.items()
    }
    return {**changed, "activity": _with_sign_ins(tables["activity"], random)}


def _some(random: np.random.Generator, rows: Any, share: float) -> Any:
    return random.random(len(rows)) < share


def _add(frames: dict[str, pd.DataFrame], name: str, *rows: pd.DataFrame) -> None:
    frames[name] = pd.concat([frames[name], *rows], ignore_index=True)


def _leaving(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    rows = frames["enrolments"]
    has_left = rows["withdrawn_on"].notna()
    rows["status"] = pd.Series("Leave of absence", rows.index).where(
        has_left & _some(random, rows, 0.1)
    )
    is_closed = ~has_left & (rows["term_id"] == CLOSED_TERM)
    rows.loc[is_closed, "withdrawn_on"] = _STARTS[CLOSED_TERM] + days(TERM_DAYS)
    rows.loc[~has_left & ~is_closed & _some(random, rows, 0.01), "withdrawn_on"] = pd.Timestamp(
        "1900-01-01"
    )
    credit = rows[_some(random, rows, 0.003)][["student_id", "term_id", "credits"]]
    _add(frames, "enrolments", credit.assign(module_id="ELECTIVE", final_grade="TR"))


def _sections(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    rows, work, handed_in = frames["enrolments"], frames["assessments"], frames["submissions"]
    is_late_section = (rows["module_id"] == TWO_SECTIONS) & (rows["study_mode"] == "evening")
    rows["section_id"] = np.where(is_late_section, "B", "A")
    is_split = work["assessment_id"].str.match(f"{TWO_SECTIONS}/.*/essay-1")
    work["section_id"] = pd.Series("A", work.index).where(is_split)
    _add(
        frames,
        "assessments",
        work[is_split].assign(assessment_id=work["assessment_id"] + "b", section_id="B"),
    )
    is_moved = handed_in["assessment_id"].isin(work["assessment_id"][is_split])
    handed_in.loc[
        is_moved & handed_in["student_id"].isin(rows["student_id"][is_late_section]),
        "assessment_id",
    ] += "b"

    starts_on = rows["term_id"].map(_STARTS)
    is_plain = (
        rows["withdrawn_on"].isna()
        & (rows["enrolled_on"] < starts_on)
        & (rows["module_id"] != TWO_SECTIONS)
    )
    labs = rows.assign(section_id="lab", credits=0.0, final_mark=np.nan)
    dropped = labs.assign(withdrawn_on=starts_on + days(20))[is_plain & _some(random, rows, 0.005)]
    swaps = is_plain & _some(random, rows, 0.01)
    moved = rows.assign(section_id="B", enrolled_on=starts_on + days(10))[swaps]
    rows.loc[swaps, "withdrawn_on"] = moved["enrolled_on"]
    rows.loc[swaps, "final_mark"] = np.nan
    _add(frames, "enrolments", labs[is_plain & _some(random, rows, 0.03)], dropped, moved)


def _allowances(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    rows, work = frames["submissions"], frames["assessments"]
    due_on = rows["assessment_id"].map(work.set_index("assessment_id")["due_on"])
    is_late = rows["submitted_at"].dt.normalize() > due_on
    rows["due_on"] = (due_on + days(7)).where(is_late & _some(random, rows, 0.15))
    is_excused = _some(random, rows, 0.005)
    rows.loc[is_excused, ["submitted_at", "marked_at", "score", "seconds_spent"]] = None
    by_code = _some(random, rows, 0.5)
    rows["status"] = pd.Series("excused", rows.index).where(is_excused & ~by_code)
    rows["score_code"] = pd.Series("EX", rows.index).where(is_excused & by_code)
    rows.loc[rows["assessment_id"].str.match(ON_PAPER), "submitted_at"] = None

    enrolled = frames["enrolments"].query("withdrawn_on.isna() and module_id.str.startswith('CSC')")
    owed = enrolled[["student_id", "module_id", "term_id", "enrolled_on"]].merge(work)
    owed = owed[owed["enrolled_on"] <= owed["due_on"]].drop_duplicates(
        ["student_id", "assessment_id"]
    )
    keys = ["assessment_id", "student_id"]
    missed = owed.merge(rows[keys], how="left", indicator=True).query("_merge == 'left_only'")
    _add(
        frames, "submissions", missed[keys].assign(score=0.0, marked_at=missed["due_on"] + days(1))
    )


def _scores(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    rows, work, results = frames["submissions"], frames["assessments"], frames["enrolments"]
    rows.loc[(rows["score"] == 100) & _some(random, rows, 0.2), "score"] = 105
    results.loc[results["final_mark"] == 100, "final_mark"] = 102
    rows.loc[rows["submitted_at"].notna() & _some(random, rows, 0.002), "score"] = -1
    is_redone = (
        rows["submitted_at"].notna() & rows["marked_at"].notna() & _some(random, rows, 0.005)
    )
    rows.loc[is_redone, "submitted_at"] = rows["marked_at"] + days(3)

    allows_retries = work["assessment_id"].str.match("STA.*quiz")
    work["counted_attempt"] = pd.Series("highest", work.index).where(allows_retries)
    retried = rows[
        rows["assessment_id"].isin(work["assessment_id"][allows_retries]) & (rows["score"] > 0)
    ]
    retried = retried[_some(random, retried, 0.05)]
    _add(
        frames,
        "submissions",
        retried.assign(submitted_at=retried["submitted_at"] + days(1), score=retried["score"] // 2),
    )
    work.loc[work["assessment_id"].str.match("NUR.*essay"), "kind"] = "Care plan"
    work.loc[work["assessment_id"].str.match("MGT.*quiz"), "kind"] = "Weekly quiz"


def _optional_work(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    """Practice for a third of those who did a first quiz, and a survey with no points."""
    work, rows = frames["assessments"], frames["submissions"]
    for subject, name, top in (("ECO", "practice", 20.0), ("MGT", "survey", 0.0)):
        quizzes = work[work["assessment_id"].str.match(f"{subject}.*quiz-1")]
        done = rows[rows["assessment_id"].isin(quizzes["assessment_id"]) & (rows["score"] >= 0)]
        done = done[_some(random, done, 0.33)]
        scores = (done["score"] + random.normal(0, 3, len(done))).round().clip(0, top)
        for input_name, added in (
            ("assessments", quizzes.assign(weight=0.0, max_score=top)),
            ("submissions", done.assign(score=scores, seconds_spent=np.nan)),
        ):
            ids = added["assessment_id"].str.replace("quiz-1", name)
            _add(frames, input_name, added.assign(assessment_id=ids))


def _ids(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    students, rows, work = frames["students"], frames["enrolments"], frames["submissions"]
    ids = students["student_id"]
    merged = ids[_some(random, ids, 0.005)]
    frames["student_aliases"] = pd.DataFrame({"alias_id": "OLD-" + merged, "student_id": merged})
    is_first = rows["enrolled_on"] == rows.groupby("student_id")["enrolled_on"].transform("min")
    rows.loc[is_first & rows["student_id"].isin(merged), "student_id"] = "OLD-" + rows["student_id"]
    work.loc[work["student_id"].isin(ids[_some(random, ids, 0.01)]), "student_id"] = work[
        "student_id"
    ].str.lower()
    _add(frames, "students", students[_some(random, ids, 0.02)].assign(ethnicity="other"))


def _repeats(frames: dict[str, pd.DataFrame], random: np.random.Generator) -> None:
    for name in ("enrolments", "submissions", "signals"):
        _add(frames, name, frames[name][_some(random, frames[name], 0.001)])
    _add(frames, "terms", pd.DataFrame({"term_id": ["Default Term"]}))


def _with_sign_ins(activity: pa.Table, random: np.random.Generator) -> pa.Table:
    visits = activity.take(random.integers(0, len(activity), len(activity) // 100))
    sign_ins = visits.select(["student_id", "occurred_at"])
    return pa.concat_tables([activity, sign_ins], promote_options="default")
