import numpy as np
import pandas as pd

from early_warning.scoring.reasons import HAS_STOPPED, NOT_OBSERVED, top_reasons

MISSED = "{missed:g} of {due:g} assessments not handed in"
DECLARED = [
    {"name": "missed", "family": "coursework", "wording": MISSED},
    {"name": "due", "family": "coursework", "wording": MISSED},
    {"name": "late", "family": "coursework", "wording": "Arrives {late:days_after} the due date"},
    {"name": "gpa", "family": "history", "wording": "Averages {gpa:.0f}"},
    {"name": "visits", "family": "engagement", "wording": "Busier than {visits:.0%}"},
]
DECLARED = [{**each, "when_missing": f"No {each['family']}"} for each in DECLARED]
STUDENT = {
    "missed": 2,
    "due": 3,
    "late": -1.2,
    "gpa": 71.2,
    "visits": 0.125,
    "engagement_status": "low",
}


def reasons(contributions, **figures):
    rows = pd.DataFrame([{**STUDENT, **figures}])
    columns = top_reasons(rows, pd.DataFrame([contributions]), DECLARED)
    return [columns[name][0] for name in columns if name.startswith("reason")]


def test_features_with_one_wording_add_up_to_one_reason():
    assert reasons({"missed": 0.3, "due": 0.3, "late": 0.1, "gpa": -0.9, "visits": 0.5}) == [
        "2 of 3 assessments not handed in",
        "Busier than 12%",
        "Arrives 1 day before the due date",
    ]


def test_a_low_score_is_explained_by_what_lowered_it():
    assert reasons({"missed": 0.3, "gpa": -0.9, "visits": -0.1})[0] == "Averages 71"


def test_what_is_missing_is_called_missing_and_what_had_no_effect_is_no_reason():
    missing = {"gpa": np.nan, "visits": np.nan, "engagement_status": "not_observed"}
    assert reasons({"gpa": 0.1, "visits": 0.2, "late": 0.0}, **missing) == [
        NOT_OBSERVED,
        "No history",
        None,
    ]


def test_a_signals_name_and_value_stay_text():
    route = {"signal:entry_{route}={0}": 1.0, "signal:entry_{route}=school": np.nan}
    assert reasons(dict.fromkeys(route, 0.2), **route)[0] == "Recorded entry {route}: {0}"


def test_having_stopped_comes_first_even_for_a_student_whose_score_is_low():
    contributions = {"gpa": -0.9, "missed": 0.3, "visits": 0.1}
    assert reasons(contributions, is_stopped=1)[:2] == [
        HAS_STOPPED,
        "2 of 3 assessments not handed in",
    ]
    assert HAS_STOPPED not in reasons(contributions, is_stopped=0)
