"""An institution's own signals: when each is known, and which are refused."""

import numpy as np
import pandas as pd
import pytest

from support.data import write_inputs
from support.warehouse import Warehouse

COLUMNS = ["student_id", "name", "value", "known_on", "module_id", "term_id"]
TERMS = pd.DataFrame(
    [
        ("past", "2025-09-01", "2025-12-10"),
        ("now", "2026-09-01", "2026-12-10"),  # Its middle is 21 October.
    ],
    columns=["term_id", "starts_on", "ends_on"],
)
STUDENTS = pd.DataFrame(
    {
        "student_id": [f"s{number}" for number in range(400)],
        "first_generation": ["yes", "no"] * 200,
        "ethnicity": ["a", "b", "c", "d", "e"] * 80,
    }
)


def build(folder, signals, model):
    ids = STUDENTS[["student_id"]]
    enrolments = pd.concat(
        [
            ids.assign(module_id="M", term_id="past", final_mark=[40, 70, 70, 90] * 100),
            ids.assign(module_id="M", term_id="now"),
            ids.assign(module_id="N", term_id="now"),
        ]
    )
    inputs = {"terms": TERMS, "students": STUDENTS, "enrolments": enrolments}
    inputs["signals"] = pd.DataFrame([(*row, None, None)[:6] for row in signals], columns=COLUMNS)
    warehouse = Warehouse(folder, {**write_inputs(folder, inputs), "as_of_date": "2026-11-02"})
    return warehouse, warehouse.dbt("build", "--select", f"+{model}")


@pytest.fixture(scope="module")
def built(once):
    signals = [
        ("s0", "Entry route", "Access", "2025-08-01"),
        ("s1", "entry route", "school", "2025-08-01"),
        ("s0", "attendance", "90", "2026-09-15", None, "now"),
        ("s0", "attendance", "62,5", "2026-10-20", None, "now"),
        ("s0", "attendance", "10", "2026-10-21", None, "now"),
        ("s1", "attendance", "80%", "2026-10-01", None, "now"),
        ("s1", "attendance", "30", "2026-10-01", "N", "now"),
        ("s2", "attendance", "55", "2025-10-01", None, "past"),
        ("s3", "attendance", "n.k.", "2025-10-01", None, "past"),
        ("s4", "attendance", None, "2026-10-01"),
        ("s5", "exam", "1", "2026-11-02"),
        ("applicant", "entry route", "school", "2025-08-01"),
    ]

    def fill(folder):
        _, run = build(folder, signals, "int_ews__signal_features")
        assert run.code == 0, run.output

    return Warehouse(once("signals", fill))


def seen(warehouse, student, term, checkpoint, module="M"):
    rows = warehouse.query(
        f"""
        select feature, feature_value
        from int_ews__signal_features inner join int_ews__point_features using (point_key)
        inner join (select *, checkpoint_day as term_day from int_ews__checkpoints)
            using (term_id, term_day)
        where (student_id, term_id, checkpoint, module_id)
            = ('{student}', '{term}', '{checkpoint}', '{module}')
        """
    )
    return dict(rows.to_numpy())


def test_a_checkpoint_sees_the_latest_value_known_before_it(built):
    assert seen(built, "s0", "now", "start") == {"entry route=access": 1}
    assert seen(built, "s0", "now", "mid") == {"entry route=access": 1, "attendance": 62.5}
    assert seen(built, "s5", "now", "mid") == {}


def test_a_value_for_one_module_or_term_stays_there(built):
    assert seen(built, "s1", "now", "mid", module="M")["attendance"] == 80
    assert seen(built, "s1", "now", "mid", module="N")["attendance"] == 30
    assert seen(built, "s2", "past", "mid") == {"attendance": 55}
    assert seen(built, "s2", "now", "mid") == {}


def test_no_value_is_left_out_or_misread_in_silence(built):
    said = built.query("select * from ews__input_problems where input_name = 'signals'")
    assert dict(zip(said["example"], said["severity"], strict=True)) == {
        "The signal attendance of student s3 is n.k., which is read as a category among numbers.": (
            "warning"
        ),
        "The signal entry route of student applicant matches no enrolment, and is left out.": (
            "warning"
        ),
        "The signal attendance of student s4 is blank, and is left out.": "note",
    }


def test_a_signal_that_repeats_an_attribute_is_refused_however_it_is_dressed(tmp_path):
    random = np.random.default_rng(0)
    is_first = STUDENTS["first_generation"] == "yes"
    values = {
        "renamed": is_first.map({True: "1", False: "0"}),
        "nearly": (is_first ^ (STUDENTS.index < 8)).map({True: "x", False: "y"}),
        "bursary": is_first.map({True: "held", False: None}),
        "one_group": (STUDENTS["ethnicity"] == "c").map({True: "1", False: "0"}),
        "Gender": random.choice(["x", "y"], 400),
        # These are honest: one is merely correlated, and one has a value for each student.
        "route": (is_first ^ (random.random(400) < 0.25)).map({True: "access", False: "school"}),
        "entry_score": random.permutation(400).astype(str),
    }
    signals = [
        (student, name, value, "2025-08-01")
        for name, column in values.items()
        for student, value in zip(STUDENTS["student_id"], column, strict=True)
        if pd.notna(value)
    ]
    signals += [("s0", "twice", value, "2025-08-01") for value in "12"]
    signals += [(f"s{n}", "postcode", f"p{n}", "2025-08-01") for n in range(200)]
    warehouse, run = build(tmp_path, signals, "int_ews__signal_features")

    assert run.code == 1
    errors = warehouse.query("select example from ews__input_problems where severity = 'error'")
    assert set(errors["example"]) == {
        "The signal renamed repeats the audited attribute first_generation.",
        "The signal nearly repeats the audited attribute first_generation.",
        "The signal bursary repeats the audited attribute first_generation.",
        "The signal one_group repeats the audited attribute ethnicity.",
        "The signal gender repeats the audited attribute gender.",
        "The signals make 210 features: one for each number, and one for each value of a category.",
    }
    warnings = warehouse.query("from ews__input_problems where severity = 'warning'")["example"]
    assert "Student s0 has duplicate values of twice on 2025-08-01." in set(warnings)
