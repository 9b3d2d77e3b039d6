"""A finished term's features are worked out once, and again only when they would differ."""

import pandas as pd

from support.data import DEMO_AS_OF, write_inputs
from support.warehouse import Warehouse

FEATURES = ("--select", "+int_ews__point_features", "--indirect-selection", "empty")
NEXT_NIGHT = "2026-11-03"


def due_terms(warehouse):
    return sorted(set(warehouse.query("from int_ews__due_days where is_due")["term_id"]))


def change_one(warehouse, name, where, **values):
    def change(rows):
        for column, value in values.items():
            rows.loc[rows.query(where).index[0], column] = value
        return rows

    warehouse.edit_input(name, change)


def test_only_terms_whose_records_changed_are_due_and_all_equal_a_full_rebuilds(approved):
    in_term = "assessment_id.str.contains('{}') and score > 5".format
    change_one(approved, "submissions", in_term("2022-autumn"), score=1)
    change_one(approved, "submissions", in_term("2023-spring"), seconds_spent=1)
    change_one(approved, "activity", "term_id == '2023-autumn'", events=99)
    change_one(approved, "enrolments", "term_id == '2024-autumn'", study_mode="online")
    # A mark is history in every later term.
    change_one(approved, "enrolments", "term_id == '2025-autumn' and final_mark > 5", final_mark=1)

    approved.build(*FEATURES, as_of_date=NEXT_NIGHT)

    untouched = {"2022-spring", "2024-spring", "2025-spring"}
    assert due_terms(approved) == sorted({*approved.table("stg_ews__terms")["term_id"]} - untouched)
    nightly = approved.table("int_ews__point_features")
    approved.build(*FEATURES, "--full-refresh", as_of_date=NEXT_NIGHT)
    assert untouched < set(due_terms(approved))
    pd.testing.assert_frame_equal(nightly, approved.table("int_ews__point_features"))


def test_a_run_that_starts_among_the_features_cannot_lose_finished_terms(approved):
    approved.build("--select", "int_ews__due_days", "int_ews__scoring_points")
    assert due_terms(approved) == ["2026-autumn"]
    approved.execute("drop table int_ews__point_features")

    run = approved.dbt("run", "--select", "int_ews__point_features")

    assert run.code == 1
    assert "Add int_ews__due_days+ to the selection" in run.output


def test_a_class_of_thousands_takes_turns_at_the_sample_days_and_a_small_one_is_whole(tmp_path):
    years = pd.DataFrame({"term_id": ["2023", "2024", "2025"]})
    terms = years.assign(starts_on=years["term_id"] + "-01-10", ends_on=years["term_id"] + "-05-10")
    large = pd.DataFrame({"student_id": range(4500), "module_id": "large"}).merge(
        years, how="cross"
    )
    enrolments = pd.concat([large, large.head(90).assign(module_id="small")])
    inputs = {
        "terms": terms,
        "enrolments": enrolments.assign(final_mark=40 + enrolments["student_id"] % 60),
        "activity": large.assign(occurred_at=large["term_id"] + "-01-12"),
    }
    warehouse = Warehouse(tmp_path, write_inputs(tmp_path / "data", inputs))

    warehouse.build(*FEATURES, as_of_date=DEMO_AS_OF)

    days = warehouse.query("""
        select student_id::int < 30 as is_in_small_class, count(*) as days
        from int_ews__point_features where term_day > 0 and is_sampled and term_day in (
            select term_day from int_ews__sample_days where term_id = '2025'
        )
        group by student_id, module_id, term_id having term_id = '2025'
    """)
    assert days.value_counts().to_dict() == {(False, 2): 4470, (True, 6): 60}
    at_mid = warehouse.query("from int_ews__point_features where term_day = 60")
    assert len(at_mid) == len(enrolments)
