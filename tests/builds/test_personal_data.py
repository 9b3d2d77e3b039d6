"""What `students` says about one person reaches no table, export or log."""

from pathlib import Path

import numpy as np
import pandas as pd


def test_refused_columns_are_not_stored_and_no_pair_names_a_cell_of_one_student(approved):
    [student] = approved.query("""
        select student_id from ews__backtest_predictions where actual_band = 'at_risk'
        group by all order by count(*) desc, student_id limit 1
    """)["student_id"]

    def add_columns(rows):
        in_city = rows["campus"] == "city"
        is_alone = rows["student_id"] == student
        # Carers are many, but only one of them is on that student's campus.
        is_carer = is_alone | ((in_city != in_city[is_alone].item()) & (rows.index % 2 == 0))
        return rows.assign(
            email="secret." + rows["student_id"] + "@example.invalid",
            carer=np.where(is_carer, "yes", "no"),
        )

    approved.edit_input("students", add_columns)
    students = pd.read_parquet(Path(approved.settings["data_dir"], "students.parquet"))
    campus = students.set_index("student_id")["campus"][student]
    # As the first release stored a column of free text.
    approved.execute("""
        insert into stored_ews__audits
        select * replace ('left a secret note' as group_value, 1 as members, 0 as at_risk_outcomes)
        from stored_ews__audits where kind = 'attribute' and group_value = 'city'
    """)

    # Under this limit the student's own outcomes are enough to show a cell.
    output = approved.dbt("build", min_cell_size=2).output

    assert "The column email looks like" in output
    assert "secret" not in output
    for name in approved.query("select table_name from duckdb_tables()")["table_name"]:
        hidden = "secret" if name.startswith("ews__") else "secret."
        assert approved.query(f"from {name} as t where contains(t::text, '{hidden}')").empty, name
    pairs = approved.query(
        "select distinct group_value from ews__fairness_audit where kind = 'pair'"
    )
    cells = {frozenset(name.split(" & ")) for name in pairs["group_value"]}
    assert {campus, "no"} in cells
    assert {campus, "yes"} not in cells
