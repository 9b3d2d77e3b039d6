"""Bad input and bad settings name their cause and their fix, and leave what is published."""

import duckdb
import pandas as pd
import pytest

from support.data import REMOTE

PUBLISHED = ("ews__predictions", "ews__features", "ews__deployments", "ews__prediction_history")


@pytest.fixture
def refused(approved):
    """Runs dbt, expects it to fail with the published tables untouched, and gives its output."""
    before = {name: approved.table(name) for name in PUBLISHED}

    def run(command="build", **settings):
        done = approved.dbt(command, **settings)
        assert done.code != 0, done.output
        for name, rows in before.items():
            pd.testing.assert_frame_equal(approved.table(name), rows)
        return done.output

    return run


LONG_AGO = pd.Timestamp("2001-01-01")
# A value for each input, and what is said about it.
FAULTS = {
    "enrolments": [
        ("final_mark", 140, "final_mark is 140. "),
        ("term_id", "1066", "this is an unknown term"),
        ("status", "maybe", "status is maybe"),
        ("withdrawn_on", LONG_AGO, "withdrawn_on 2001-01-01 is before enrolled_on"),
        ("result_known_on", LONG_AGO, "is before the term or the enrolment starts"),
        ("enrolled_on", pd.Timestamp("2030-01-01"), "is after the term ends"),
        ("credits", -1, "credits is -1"),
        ("student_id", None, "A row has no student_id"),
    ],
    "assessments": [("weight", -1, "weight -1"), ("assessment_id", "same", "rows that differ")],
    "submissions": [
        ("score", 900, "score is 900"),
        ("assessment_id", "lost", "unknown assessment"),
        ("marked_at", LONG_AGO, "marked_at 2001-01-01 00:00:00 is before the term"),
        ("seconds_spent", -5, "seconds_spent is -5"),
    ],
    "activity": [("events", -1, "negative events")],
}


def spoil(warehouse, *, rows_each):
    """Give each fault to rows of its own, spread through the input."""

    def change(rows, faults):
        rows = rows.assign(status=pd.Series(dtype="str")) if "credits" in rows else rows
        order = rows.sample(frac=1, random_state=0).index
        count = rows_each(len(rows))
        for number, (column, value, _) in enumerate(faults):
            rows.loc[order[number * count : (number + 1) * count], column] = value
        return rows

    for name, faults in FAULTS.items():
        warehouse.edit_input(name, lambda rows, faults=faults: change(rows, faults))
    return [words for faults in FAULTS.values() for _, _, words in faults]


def test_every_fault_in_bulk_is_reported_at_once_even_under_dbt_run(approved, refused):
    said = spoil(approved, rows_each=lambda rows: rows // 10)
    approved.edit_input("terms", lambda rows: rows.replace(rows["ends_on"][0], LONG_AGO))

    output = refused("run")

    assert [words for words in [*said, "ends_on 2001-01-01"] if words not in output] == []
    assert "Too few finished terms" not in output


def test_the_same_faults_in_a_few_rows_are_counted_and_the_build_publishes(approved):
    said = spoil(approved, rows_each=lambda rows: 2)
    leaver = approved.table("ews__predictions")["student_id"].iloc[0]
    approved.edit_input(
        "enrolments",
        lambda rows: rows.assign(
            status=rows["status"].mask(rows["student_id"] == leaver, "Withdrawn"),
            final_mark=rows["final_mark"].mask(
                (rows["student_id"] == leaver) & (rows["term_id"] == "2026-autumn")
            ),
        ),
    )

    output = approved.build(as_of_date="2026-11-03").output

    assert [words for words in said if words not in output] == []
    predictions = approved.table("ews__predictions")
    assert set(predictions["as_of_date"]) == {pd.Timestamp("2026-11-03")}
    assert leaver not in set(predictions["student_id"])


def test_a_single_class_is_refused(approved, refused):
    approved.edit_input("enrolments", lambda rows: rows.assign(final_mark=70, withdrawn_on=None))
    assert "a single class, middle" in refused(accept_input_changes=True)


def test_too_few_finished_terms_are_refused(approved, refused):
    approved.edit_input("enrolments", lambda rows: rows[rows["term_id"].str.startswith("2026")])
    assert "Too few finished terms: 1" in refused(accept_input_changes=True)


def test_every_bad_setting_is_reported_at_once(refused):
    bad = {
        "as_of_date": "2026-02-30",
        "band_cutoffs": [80, 60],
        "checkpoints": {"mid": "half"},
        "folds": 0,
        "marking_lag_days": -1,
        "max_recall_gap": 5,
        "target_recall": "0.8; drop table",
        "threshold_groups": ["gender"],
        "time_zone": "Mars/Olympus",
        "unobserved_engagement": "typical",
    }
    output = refused(parses=True, **bad, max_recal_gap=0.1)
    for name, value in bad.items():
        assert f"ews_{name} is {value}. It must be" in output
    assert "ews_max_recal_gap is not a setting. Did you mean ews_max_recall_gap?" in output


def test_a_bad_model_setting_is_refused(refused):
    assert "ews_model: family is oracle. It must be one of" in refused(model={"family": "oracle"})


def test_a_schema_refuses_another_source_an_earlier_date_and_a_newer_format(approved, refused):
    assert "holds predictions from ews_source files" in refused(source="demo")
    assert "EWS_DATABASE" in refused(as_of_date="2026-11-01")
    assert approved.query("from duckdb_tables() where table_name like 'demo%'").empty
    with duckdb.connect(approved.database) as connection:
        connection.execute("update main_ews_internal.stored_ews__builds set format_version = 99")
    assert "by a newer release" in refused()


def test_harmless_oddities_are_reported_and_a_name_is_never_audited(approved):
    before = approved.table("ews__predictions")
    approved.edit_input("enrolments", lambda rows: pd.concat([rows, rows.tail(3)]))

    def annotate(rows):
        rows = rows.assign(tutor="Dr " + rows["student_id"], Notes=None, faith=None)
        rows.loc[0, ["Notes", "faith"]] = "Bereaved in May", "Zoroastrian"
        rows.loc[1:300, "faith"] = "none"
        second_rows = [rows[1:2].assign(campus=campus) for campus in ("CITY", REMOTE, None)]
        return pd.concat([rows, *second_rows])

    approved.edit_input("students", annotate)

    output = approved.build().output

    repeats = approved.query("from ews__input_problems where example like '%identical duplicate%'")
    assert repeats["rows_affected"].tolist() == [3]
    for column in ("tutor", "notes"):
        assert f"The column {column} looks like a name, an id or free text" in output
    published = output + "".join(path.read_text() for path in approved.exports.glob("*.csv"))
    assert "small groups" in set(approved.table("ews__fairness_audit")["group_value"])
    assert "Bereaved" not in published
    assert "Zoroastrian" not in published
    campuses = approved.query("""
        select list(group_value order by group_value) as held from stg_ews__student_attributes
        where attribute = 'campus' group by student_id having count(*) > 1
    """)
    assert campuses["held"].map(list).tolist() == [[REMOTE, "city"]]
    assert "tutor" not in set(approved.table("ews__fairness_audit")["attribute"])
    pd.testing.assert_frame_equal(approved.table("ews__predictions"), before)
