"""The audit's rules, at their edges."""

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from early_warning.audit.query import audit_relation
from early_warning.errors import EarlyWarningError
from early_warning.warehouse.project import load_macros

MACROS = load_macros("dialects", "audit")
DATABASE = duckdb.connect()


def query(sql, rows):
    DATABASE.register("given", pd.DataFrame(rows))
    return DATABASE.execute(sql).df()


def students(groups):
    """Rows from {group: (at-risk outcomes, how many were flagged)}, and 20 others in each group."""
    rows = [
        (group, index < at_risk, index < flagged)
        for group, (at_risk, flagged) in groups.items()
        for index in range(at_risk + 20)
    ]
    return pd.DataFrame(rows, columns=["g", "outcome", "flag"])


def audit(rows, **arguments):
    DATABASE.register("given", rows)
    arguments = {"outcome": "outcome", "flag": "flag", "groups": ["g"], **arguments}
    result = audit_relation(DATABASE, "given", **arguments)
    return result[result["status"] != "unjudged"].set_index("group_value")


@pytest.mark.parametrize(
    ("group", "rest", "status", "could_be_chance"),
    [
        pytest.param((100, 75), (100, 80), "pass", True, id="exactly five points"),
        pytest.param((9000, 6750), (9000, 7200), "pass", False, id="five points, beyond chance"),
        pytest.param((1000, 749), (100, 80), "fail", True, id="just over five points"),
        pytest.param((500, 345), (500, 400), "fail", False, id="eleven points"),
        pytest.param((200, 0), (200, 0), "pass", True, id="nobody flagged"),
        pytest.param((200, 220), (200, 220), "pass", True, id="everybody flagged"),
        pytest.param((0, 0), (200, 160), "too_small", True, id="no at-risk outcome"),
        pytest.param((99, 73), (500, 400), "too_small", True, id="small group"),
        pytest.param((500, 370), (99, 80), "too_small", True, id="small rest"),
        pytest.param((8, 1), (500, 400), "fail", False, id="small but beyond chance"),
    ],
)
def test_status(group, rest, status, could_be_chance):
    result = audit(students({"a": group, "b": rest}))
    assert tuple(result.loc["a", ["status", "could_be_chance"]]) == (status, could_be_chance)
    assert result.filter(regex="_low|_high|message").notna().all(axis=None)


def test_a_lone_group_is_kept_with_the_widest_interval():
    row = audit(students({"a": (200, 160)})).loc["a"]
    assert (row.status, row.recall, row.gap_low, row.gap_high) == ("too_small", 0.8, -1, 1)


def test_recent_gaps_must_be_beyond_chance_among_the_testable_groups_of_their_scope():
    scopes = {"two": [2.1, 0, None, None], "four": [2.1, 0, 0, 0], "pooled": [0.5]}
    rows = pd.DataFrame([(s, z) for s in scopes for z in scopes[s]], columns=["scope", "gap_z"])
    rows = rows.assign(recall_gap=0.08, at_risk_outcomes=100, rest_at_risk_outcomes=100)
    judged = query(MACROS.ews_audit_status("given", ["scope"], is_recent="scope <> 'pooled'"), rows)
    statuses = judged[judged["gap_z"] > 0].set_index("scope")["status"].to_dict()
    assert statuses == {"two": "fail", "four": "watch", "pooled": "fail"}


def test_the_sentence_gives_both_recalls_and_says_when_chance_could_explain_the_gap():
    unsure = audit(students({"a": (100, 74), "b": (100, 80)})).loc["a", "message"]
    assert unsure.startswith("g = a: 74.0% of at-risk students were flagged, against 80.0% of")
    assert "a gap of 6.0 points" in unsure
    assert "Chance" in unsure
    assert "Chance" not in audit(students({"a": (100, 0), "b": (100, 100)})).loc["a", "message"]


@pytest.mark.parametrize("text", ["O'Brien", 'a "b"', "{{ 1 / 0 }}", "{% if", "a\\", "--", "?"])
def test_quotes_and_jinja_stay_text(text):
    rows = students({text: (100, 60), "b": (100, 80)}).rename(columns={"g": text})
    rows["outcome"] = rows["outcome"].map({True: text, False: "fine"})
    row = audit(rows, groups=[text], positive=text).loc[text]
    assert (row.attribute, row.recall, row.status) == (text, 0.6, "fail")


@pytest.mark.parametrize(
    ("true", "false", "positive"),
    [
        (1, 0, None),
        (1.0, 0.0, None),
        ("Yes", " no", None),
        ("Left", "Stayed", "left"),
        (0.0, 1.0, 0),
    ],
)
def test_outcomes_and_flags_may_be_numbers_words_or_labels(true, false, positive):
    rows = students({"a": (50, 30)})
    rows[["outcome", "flag"]] = rows[["outcome", "flag"]].map({True: true, False: false}.get)
    row = audit(rows, positive=positive, flag_positive=positive).loc["a"]
    assert (row.members, row.at_risk_outcomes, row.flagged) == (70, 50, 30)


def test_a_score_at_the_threshold_is_flagged_and_only_probabilities_are_calibrated():
    rows = students({"a": (20, 10)})
    shares = audit(rows.assign(s=rows["flag"] * 0.7), flag=None, score="s", threshold=0.7).loc["a"]
    points = audit(rows.assign(s=rows["flag"] * 70), flag=None, score="s", threshold=70).loc["a"]
    assert shares.recall == points.recall == 0.5
    assert shares.calibration_gap == pytest.approx(7 / 40 - 0.5)
    assert shares.calibration_gap_low < shares.calibration_gap < shares.calibration_gap_high
    assert pd.isna(points.calibration_gap)


@pytest.mark.parametrize(
    ("column", "value", "arguments", "message"),
    [
        ("outcome", None, {}, "outcome is unreadable in 1 of the rows, such as a blank"),
        ("outcome", "NA", {"positive": True}, 'such as "NA"'),
        ("outcome", "True", {"positive": "Ture"}, 'outcome is never "Ture"'),
        ("flag", "2", {}, 'flag is unreadable in 1 of the rows, such as "2"'),
        ("flag", "True", {"flag_positive": "high"}, 'flag is never "high"'),
        ("flag", "True", {"flag": None}, "Name a flag or a score"),
        ("n", "NaN", {"flag": None, "score": "n"}, "needs a number"),
        ("n", " ", {"student": "n"}, "needs a student"),
        ("n", "0", {"groups": ["g", "n"]}, "n looks like a name, an id or free text"),
    ],
)
def test_what_cannot_be_audited_is_neither_counted_nor_dropped(column, value, arguments, message):
    rows = students({"a": (20, 10)}).assign(n=range(40)).astype(str)
    rows.loc[0, column] = value
    with pytest.raises(EarlyWarningError, match=message):
        audit(rows, **arguments)


def test_an_empty_relation_does_not_pass():
    with pytest.raises(EarlyWarningError, match="nothing to audit"):
        audit(students({"a": (1, 1)}).head(0))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 25), min_size=1, max_size=6))
def test_subtraction_yields_no_small_cell_and_no_more_is_hidden_than_that_needs(sizes):
    rows = {
        "attribute": "a",
        "group_value": list("uvwxyz")[: len(sizes)],
        "at_risk_outcomes": sizes,
    }
    cells = query(MACROS.ews_suppressed_cells("given"), rows)
    hidden = sorted(cells.loc[cells["is_suppressed"], "at_risk_outcomes"])
    shown = cells.loc[~cells["is_suppressed"], "at_risk_outcomes"]

    def is_safe(sizes):
        return not sizes or (len(sizes) >= 2 and sum(sizes) >= 10)

    assert (shown >= 10).all()
    assert shown.empty or is_safe(hidden)
    if hidden and hidden[-1] >= 10:
        assert not is_safe(hidden[:-1])
