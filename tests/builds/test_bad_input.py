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


def with_changes(rows, changes):
    for place, (column, value) in enumerate(changes):
        rows.loc[place, column] = value
    return rows


def test_every_bad_record_is_reported_at_once_even_under_dbt_run(approved, refused):
    long_ago = pd.Timestamp("2001-01-01")

    def spoil_enrolments(rows):
        conflicting = rows.dropna(subset="final_mark").iloc[[50]].assign(final_mark=1.0)
        rows = with_changes(
            rows.assign(final_grade=pd.Series(dtype="str")),
            [
                *(("final_mark", 140), ("term_id", "1066"), ("final_grade", "Z")),
                *(("withdrawn_on", long_ago), ("credits", -1), ("student_id", None)),
                ("enrolled_on", pd.Timestamp("2025-01-01")),
            ],
        )
        rows.loc[2, "final_mark"] = None
        return pd.concat([rows, conflicting])

    changes = {
        "terms": [("ends_on", long_ago)],
        "assessments": [("kind", "viva"), ("weight", -1), ("term_id", "1492")],
        "submissions": [("score", 900), ("assessment_id", "lost"), ("marked_at", long_ago)],
        "activity": [("events", -1)],
    }
    approved.edit_input("enrolments", spoil_enrolments)
    for name, edits in changes.items():
        approved.edit_input(name, lambda rows, edits=edits: with_changes(rows, edits))
    for name in ("submissions", "persistence"):
        approved.edit_input(name, lambda rows: pd.concat([rows, rows.head(1)]))

    output = refused("run")

    for words in (
        "final_mark is 140.0. Marks run from 0 to 100.",
        "term 1066: this is an unknown term",
        "the unknown grade Z",
        "withdrawn_on 2001-01-01 is before enrolled_on",
        "is before the term or the enrolment starts",
        "is after the term ends",
        "credits is -1",
        "A row has no student_id",
        "conflicting duplicate rows",
        "ends_on 2001-01-01",
        "the kind viva",
        "weight -1",
        "unknown term 1492",
        "score is 900",
        "unknown assessment",
        "is before submitted_at",
        "duplicate rows submitted at",
        "negative events",
        "duplicate rows for term",
    ):
        assert words in output
    assert "Too few finished terms" not in output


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

    assert "identical duplicate rows, which count once. Rows: 3." in output
    for column in ("tutor", "notes"):
        assert f"The column {column} looks like a name, an id or free text" in output
    published = output + "".join(path.read_text() for path in approved.exports.glob("*.csv"))
    assert "small groups" in published
    assert "Bereaved" not in published
    assert "Zoroastrian" not in published
    campuses = approved.query("""
        select list(group_value order by group_value) as held from stg_ews__student_attributes
        where attribute = 'campus' group by student_id having count(*) > 1
    """)
    assert campuses["held"].map(list).tolist() == [[REMOTE, "city"]]
    assert "tutor" not in set(approved.table("ews__fairness_audit")["attribute"])
    pd.testing.assert_frame_equal(approved.table("ews__predictions"), before)
