"""A simulated course file of the Postsecondary Data Partnership, built as docs/files.md says."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml

from support.warehouse import REPOSITORY, Warehouse

TERMS = pd.DataFrame(
    [
        ("2024-25 FALL", "2024-08-26", "2024-12-13"),
        ("2024-25 SPRING", "2025-01-13", "2025-05-09"),
        ("2025-26 FALL", "2025-08-25", "2025-12-12"),
        ("2025-26 SPRING", "2026-01-12", "2026-05-08"),
        ("2026-27 FALL", "2026-08-24", "2026-12-11"),
    ],
    columns=["term_id", "starts_on", "ends_on"],
)
ATTRIBUTES = ["Student ID", "Race", "Gender"]


def course_file():
    random = np.random.default_rng(0)
    students = pd.DataFrame({"Student ID": [f"{number:05}" for number in range(200)]})
    students["Race"] = random.choice(["Asian", "White"], 200)
    students["Gender"] = random.choice(["F", "M"], 200)
    students["ability"] = random.normal(2.5, 1, 200)
    rows = students.merge(TERMS, how="cross").merge(
        pd.Series(["ENG", "MAT"], name="Course Prefix"), how="cross"
    )
    points = (rows["ability"] + random.normal(0, 0.7, len(rows))).round().clip(0, 4).astype(int)
    letters = random.choice(list("AFIMOPW"), len(rows))
    rows["Grade"] = points.astype(str).mask(random.random(len(rows)) < 0.1, letters)
    rows.loc[rows["term_id"] == "2026-27 FALL", "Grade"] = "M"
    rows[["Academic Year", "Academic Term"]] = rows["term_id"].str.split(expand=True)
    rows["Course Number"] = "10" + rows["starts_on"].str[3] + rows["Academic Term"].str[0]
    rows["Course Begin Date"] = rows["starts_on"].str.replace("-", "")
    rows["Number of Credits Attempted"] = rows["Number of Credits Earned"] = 3
    return rows.drop(columns=["ability", *TERMS])


@pytest.fixture(scope="module")
def built(once):
    def build(folder):
        page = (REPOSITORY / "docs/files.md").read_text().partition("## The Postsecondary")[2]
        settings, grades = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:2]
        (folder / "grades.csv").write_text(grades)
        TERMS.to_csv(folder / "terms.csv", index=False)
        course_file()[ATTRIBUTES].to_csv(folder / "students.csv", index=False)
        rows = course_file().assign(**{"Withdrawal Date": None})
        rows.to_csv(folder / "enrolments.csv", index=False)
        documented = {name[4:]: value for name, value in yaml.safe_load(settings).items()}
        quick = {"folds": 1, "model": {"trees": 20}, "remedies": [], "max_recall_gap": 0.3}
        Warehouse(folder, documented | quick).build(
            source="files", data_dir=str(folder), as_of_date="2026-09-14"
        )

    return Warehouse(once("whole_export", build))


def test_every_current_enrolment_is_scored(built):
    scored = built.query("select term_id, module_id, count(*) from ews__predictions group by all")
    assert sorted(scored.to_numpy().tolist()) == [
        ["2026-27 FALL", "ENG 106F", 200],
        ["2026-27 FALL", "MAT 106F", 200],
    ]


def test_points_and_letters_give_their_outcomes(built):
    bands = built.query("select band, count(*) as n from int_ews__results group by all")
    outcomes = dict.fromkeys("01FW", "at_risk") | dict.fromkeys("23P", "middle") | {"4": "high"}
    expected = course_file()["Grade"].map(outcomes).value_counts().to_dict()
    assert dict(bands.dropna().to_numpy()) == expected


def test_a_near_name_is_a_warning_that_shows_the_mapping(built):
    problems = built.query("from ews__input_problems where example like '%unread%'")
    assert problems["severity"].item() == "warning"
    assert problems["example"].item().endswith('{enrolments: {withdrawn_on: "Withdrawal Date"}}')
