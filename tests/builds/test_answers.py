"""The dean's questions on the demo, checked against pandas and statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

ALIKE = ["term_id", "contacted_on", "programme_id", "risk_band", "is_no_contact"]


def test_the_planted_effect_of_contact_is_found_and_equals_a_regression(demo):
    rows = demo.table("int_ews__contact_comparisons")
    columns = rows[["contacted", "surprise"]].astype(float)
    centred = columns - columns.groupby([rows[name] for name in ALIKE]).transform("mean")
    fitted = sm.OLS(centred["surprise"], centred["contacted"]).fit(
        cov_type="cluster", cov_kwds={"groups": rows["student_id"].factorize()[0]}
    )
    (effect,) = demo.table("ews__contact_effect").itertuples()

    assert effect.finding == "did_better"
    assert "not proof" in effect.message
    assert effect.difference == pytest.approx(fitted.params.item())
    margin = effect.difference_high - effect.difference
    assert margin == pytest.approx(1.96 * fitted.bse.item(), rel=0.05)


def test_calling_the_riskiest_to_no_effect_finds_none_and_unflagged_leavers_raise_an_alert(
    demo, tmp_path
):
    warehouse = demo.copy(tmp_path)
    # The simulated office was not yet open in these terms, so these calls change no result.
    warehouse.execute("""
        create or replace table main_ews_internal.demo_ews__contacts as
        select student_id, as_of_date as contacted_on
        from ews__backtest_predictions
        where checkpoint = 'in_term' and term_id < '2025'
        group by student_id, term_id, as_of_date
        qualify percent_rank() over (partition by as_of_date order by max(p_at_risk) desc) < 0.1;

        update stg_ews__persistence set persisted = false
        where hash(student_id) % 8 = 0 and student_id in (
            select student_id from int_ews__groups where group_value = 'female'
        )
    """)
    models = ["stg_ews__contacts", "int_ews__contact_comparisons", "ews__contact_effect"]
    models += ["ews__persistence_audit", "int_ews__gap_alerts", "ews__alerts"]
    assert warehouse.dbt("run", "--select", *models).code == 0

    rows = warehouse.table("int_ews__contact_comparisons")
    naive = rows.groupby("contacted")["at_risk_share"].mean()
    assert naive[1] > naive[0] + 0.15
    assert warehouse.table("ews__contact_effect")["finding"].item() == "no_clear_difference"
    assert warehouse.alerts("leavers").count("Gender (female)") == 1


def test_the_vendor_is_compared_at_the_same_number_of_flags(demo):
    rows = demo.query("""
        select *, vendor.is_flagged as is_theirs from ews__backtest_predictions
        join demo_ews__vendor_predictions as vendor using (student_id, module_id, term_id)
        where checkpoint = 'mid'
    """)
    by_term = rows.groupby("term_id")
    is_ours = by_term["p_at_risk"].rank(ascending=False) <= by_term["is_theirs"].transform("sum")
    at_risk = rows["actual_band"] == "at_risk"
    found = demo.query("from ews__vendor_comparison where checkpoint = 'mid'")
    overall = found.query("attribute == 'overall'").iloc[0]
    first = found.query("attribute == 'first_generation' and group_value == 'yes'").iloc[0]

    assert overall["our_flag_rate"] == pytest.approx(overall["vendor_flag_rate"])
    assert overall["vendor_recall"] == pytest.approx(rows["is_theirs"][at_risk].mean())
    assert overall["our_recall"] == pytest.approx(is_ours[at_risk].mean(), abs=1e-3)
    assert overall["finding"] == "better"
    # The simulated vendor cannot see students who study offline.
    assert first["vendor_gap"] > 0.1 > first["our_gap"]


def test_the_share_reached_counts_students_on_the_worklist(demo):
    listed = demo.table("ews__worklist")["student_id"]
    contacts = demo.query("""
        from demo_ews__contacts where contacted_on between '2026-09-05' and '2026-11-01'
    """)
    reached = contacts.query("result == 'reached'")
    (overall,) = demo.query("from ews__contact_audit where attribute = 'overall'").itertuples()
    assert overall.flagged_students == len(listed)
    assert overall.contacted_share == pytest.approx(listed.isin(contacts["student_id"]).mean())
    assert overall.reached_share == pytest.approx(listed.isin(reached["student_id"]).mean())


def test_a_module_is_set_against_its_own_students_who_were_still_there(demo):
    past = demo.query("""
        from int_ews__results where module_id = 'STA101' and band is not null
            and superseded_on is null and term_id between '2023-autumn' and '2026-spring'
            and term_id <> '2023-spring'
    """)
    stayed = past[past["known_on"] >= past["starts_on"] + pd.Timedelta(days=59)]
    (module,) = demo.query("from ews__module_outlook where module_id = 'STA101'").itertuples()
    today = demo.query("from ews__predictions where module_id = 'STA101'")
    assert module.expected_at_risk_share == pytest.approx(today["p_at_risk"].mean())
    assert module.usual_share == pytest.approx(stayed["band"].eq("at_risk").mean(), abs=2e-3)


def test_the_weekly_list_is_audited_as_it_would_have_stood(demo):
    rows = demo.query("""
        select *, engagement_status = 'no_contact' as is_absent from ews__backtest_predictions
        join stg_ews__advisers using (student_id) where checkpoint = 'mid'
    """)
    day = ["as_of_date", "adviser_id"]
    students = rows.groupby([*day, "student_id"])[["is_absent", "p_at_risk"]].max().reset_index()
    students = students.sort_values(["is_absent", "p_at_risk"], ascending=False)
    places = np.ceil(students.groupby(day)["student_id"].transform("size") / 10)
    listed = rows.merge(students[students.groupby(day).cumcount() < places][[*day, "student_id"]])
    found = demo.query(
        "from ews__list_accuracy where checkpoint = 'mid' and list_name = 'this_week'"
    )
    precision = listed["actual_band"].eq("at_risk").mean()
    assert found["at_risk_precision"].item() == pytest.approx(precision, abs=2e-3)
    assert "this_week_pooled" in set(demo.table("ews__fairness_audit")["scope"])
