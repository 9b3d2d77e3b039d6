import re

import numpy as np
import pandas as pd
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from early_warning.scoring.reasons import NOTHING_STANDS_OUT, top_reasons
from early_warning.scoring.remarks import HAS_STOPPED, NOT_SEEN
from support.warehouse import REPOSITORY

_FEATURES = yaml.safe_load((REPOSITORY / "models/features/ews__features.yml").read_text())
DECLARED = [
    {"name": column["name"], **column["config"]["meta"]}
    for column in _FEATURES["models"][0]["columns"]
    if "config" in column
]
NAMES = [feature["name"] for feature in DECLARED]
CLASS = 101


def classmates():
    """A hundred classmates, spread evenly, and a student in the middle who is first."""
    spread = np.append(0.5, np.linspace(0, 1, CLASS - 1))
    rows = pd.DataFrame({name: spread if "percentile" in name else 0.0 for name in NAMES})
    return rows.assign(mean_score=50 + 50 * spread, module_id="m", engagement_status="typical")


def reasons(contributions, *, is_flagged=True, rows=None, **figures):
    rows = classmates() if rows is None else rows
    for name, figure in figures.items():
        rows.loc[0, name] = figure
    added = pd.DataFrame([contributions]).reindex(rows.index, fill_value=0.0)
    columns = top_reasons(rows, added, DECLARED, np.full(len(rows), is_flagged))
    return [columns[name][0] for name in columns if name.startswith("reason") and columns[name][0]]


def test_a_subjects_features_add_up_to_one_reason_with_the_students_own_figures():
    contributions = {"work_missed": 0.3, "missed_share": 0.3, "forum_percentile": 0.5}
    assert reasons(contributions, work_missed=2, missed_share=0.5, activity_percentile=0.015) == [
        "Has not handed in 2 assessments (50% of those due)",
        "Less active than 98% of classmates",
    ]


def test_a_good_figure_is_never_a_concern_whatever_the_model_made_of_it():
    contributions = {"mean_score": 0.9, "activity_percentile": 0.9, "programme:law": 0.9}
    figures = {"mean_score": 90, "activity_percentile": 0.81, "forum_percentile": 0.01}
    assert reasons(contributions, **figures) == [NOTHING_STANDS_OUT]


def test_a_flagged_student_gets_concerns_even_if_their_score_is_under_the_mean():
    contributions = {"mean_score": -0.9, "activity_percentile": 0.2}
    figures = {"mean_score": 90, "activity_percentile": 0.1}
    assert reasons(contributions, **figures) == ["Less active than 90% of classmates"]
    assert reasons(contributions, is_flagged=False, **figures) == [
        "Marked work averages 90 out of 100, higher than 80% of classmates"
    ]


def test_what_a_student_can_change_comes_before_their_past():
    contributions = {"earlier_attempts": 0.5, "activity_percentile": 0.2}
    assert reasons(contributions, earlier_attempts=1, activity_percentile=0.1) == [
        "Less active than 90% of classmates",
        "Repeating this module, after 1 earlier attempt",
    ]


def test_classmates_who_tie_are_not_counted_as_ahead():
    rows = classmates().assign(activity_percentile=[0.3] * 61 + [0.8] * 40)
    assert reasons({"activity_percentile": 0.5}, rows=rows) == [NOTHING_STANDS_OUT]


def test_engagement_that_was_not_observed_is_never_called_low():
    unseen = {name: np.nan for name in NAMES if "percentile" in name}
    assert reasons({"activity_percentile": 0.3}, is_record_too_thin=1, **unseen) == [NOT_SEEN]


def test_a_signals_name_and_value_stay_text():
    route = {"signal:entry_{route}={0}": 1.0, "signal:entry_{route}=school": np.nan}
    assert reasons(dict.fromkeys(route, 0.2), **route) == ["Recorded entry {route}: {0}"]


def test_having_stopped_comes_first_even_for_a_student_whose_score_is_low():
    contributions = {"mean_score": -0.9, "missed_share": 0.3, "last_week_percentile": 0.01}
    missed = {"work_missed": 1, "missed_share": 0.25}
    assert reasons(contributions, is_stopped=1, **missed)[0] == HAS_STOPPED
    assert HAS_STOPPED not in reasons(contributions, **missed)


def test_a_long_absence_is_given_in_days():
    (said,) = reasons({"last_week_percentile": 0.1}, is_stopped=1, days_since_active=227)
    assert said == "Away from the module's site for 227 days, with no recent work anywhere"


def test_only_work_that_all_came_in_on_time_is_called_close_to_the_deadline():
    slow = {"promptness_percentile": 0.1}
    assert reasons(slow, **slow) == ["Leaves work closer to the deadline than 90% of classmates"]
    assert reasons(slow, work_late=2, **slow) == ["Handed in 2 assessments late"]
    assert reasons(slow, work_missed=1, **slow) == [NOTHING_STANDS_OUT]


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(0, 10**6))
def test_whatever_the_figures_a_flagged_students_reasons_raise_the_risk_and_stand_out(seed):
    random = np.random.default_rng(seed)
    values = random.integers(0, 5, (CLASS, len(NAMES))) * random.random(len(NAMES)) * 25
    rows = pd.DataFrame(np.where(random.random(values.shape) < 0.2, np.nan, values), columns=NAMES)
    rows = rows.assign(module_id="m", engagement_status="low", work_missed=1)
    added = pd.DataFrame(random.normal(0, 0.2, values.shape), columns=NAMES)

    columns = top_reasons(rows, added, DECLARED, np.ones(CLASS, bool))

    assert all(columns["reason_1"])
    for rank in (1, 2, 3):
        said = pd.Series(columns[f"reason_{rank}"]).dropna()
        assert (columns[f"contribution_{rank}"][said.index] > 0).all()
        assert not said.str.contains(r"\bnan\b|[{}]|higher than|More active").any()
        assert all(int(share) >= 66 for share in re.findall(r"(\d+)% of class", " ".join(said)))
