"""The simulated advising office: who advises whom, whom they contacted, and what came of it."""

import numpy as np
import pandas as pd
import pyarrow as pa

from early_warning.demo.catalogue import TERMS, days

# The office opened three terms before the current one.
ADVISED_TERMS = TERMS.tail(4)
STUDENTS_PER_ADVISER = 450
WEEKLY_SHARE = 0.025
RESULTS = {"reached": 0.7, "no_reply": 0.25, "not_needed": 0.05}
# The planted effect: what being reached adds to each of that term's final marks.
MARKS_GAINED = 6


def with_advising(
    tables: dict[str, pa.Table], random: np.random.Generator, *, marks_gained: float = MARKS_GAINED
) -> dict[str, pa.Table]:
    enrolments = tables["enrolments"].to_pandas()
    students = enrolments.drop_duplicates("student_id")[["student_id", "programme_id"]]
    number = students.groupby("programme_id").cumcount()
    offices = np.ceil(
        number.groupby(students["programme_id"]).transform("size") / STUDENTS_PER_ADVISER
    )
    advisers = students[["student_id"]].assign(
        adviser_id=students["programme_id"] + "-" + (number % offices + 1).astype(int).astype(str)
    )
    work = tables["submissions"].to_pandas().merge(tables["assessments"].to_pandas())
    contacts = pd.concat(
        _contacts(random, term, enrolments, work) for _, term in ADVISED_TERMS.iterrows()
    ).merge(advisers)

    reached = contacts.query("result == 'reached'").set_index(["student_id", "term_id"]).index
    is_helped = enrolments.set_index(["student_id", "term_id"]).index.isin(reached)
    enrolments["final_mark"] = (enrolments["final_mark"] + marks_gained * is_helped).clip(upper=100)
    frames = {
        "enrolments": enrolments,
        "advisers": advisers,
        "contacts": contacts.drop(columns="term_id"),
    }
    return tables | {
        name: pa.Table.from_pandas(frame, preserve_index=False) for name, frame in frames.items()
    }


def _contacts(
    random: np.random.Generator, term: pd.Series, enrolments: pd.DataFrame, work: pd.DataFrame
) -> pd.DataFrame:
    """Each week, those who look riskiest in last week's records: low marks, then and now."""
    own = enrolments[enrolments["term_id"] == term["term_id"]]
    earlier = enrolments[enrolments["result_known_on"] < term["starts_on"]]
    before = earlier.groupby("student_id")["final_mark"].mean().reindex(own["student_id"].unique())
    work = work[work["term_id"] == term["term_id"]]
    known_on, share = (
        work["marked_at"].fillna(work["submitted_at"]),
        work["score"] / work["max_score"],
    )
    weeks: list[pd.DataFrame] = []
    for day in range(9, 80, 7):
        today = term["starts_on"] + days(day)
        now = 100 * share[known_on < today - days(7)].groupby(work["student_id"]).mean()
        marks = pd.concat([before, now.reindex(before.index)], axis="columns").fillna(70)
        looks = marks.mean(axis="columns") + random.normal(0, 3, len(before))
        present = own[(own["enrolled_on"] < today) & ~(own["withdrawn_on"] <= today)]
        is_due = looks.index.isin(present["student_id"]) & ~looks.index.isin(
            [student for week in weeks for student in week["student_id"]]
        )
        chosen = looks[is_due].nsmallest(round(WEEKLY_SHARE * len(looks))).index
        results = random.choice(list(RESULTS), len(chosen), p=list(RESULTS.values()))
        weeks.append(pd.DataFrame({"student_id": chosen, "contacted_on": today, "result": results}))
    return pd.concat(weeks).assign(term_id=term["term_id"])
