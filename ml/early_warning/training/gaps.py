"""Recall gaps on earlier folds, measured and tested by the gate's own SQL."""

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from early_warning.warehouse.project import load_macros

# Fewer at-risk students than this show nothing of what their group looks like.
FEWEST_STUDENTS = 30
_GROUP_COLUMNS = ["student_key", "attribute", "group_value"]


class Gaps:
    """Audits one set of at-risk rows again and again, under different flags.

    `groups` has student_key, attribute and group_value. `scopes` says which rows each scope has.
    """

    def __init__(
        self, rows: pd.DataFrame, groups: pd.DataFrame, scopes: dict[str, np.ndarray], limit: float
    ) -> None:
        days = pd.concat(
            pd.DataFrame({"scope": scope, "student_key": rows["student_key"].to_numpy()})[is_in]
            for scope, is_in in scopes.items()
        )
        by_student = days.groupby(["scope", "student_key"])
        self._days, self._student_of = days.index, by_student.ngroup().to_numpy()
        students = by_student.size().reset_index(name="at_risk").reset_index(names="place")
        # One thread adds up in one order, so that every engine's build chooses the same weights.
        self._connection = duckdb.connect(config={"threads": 1})
        self._connection.register("students", pa.table(students))
        given = groups.loc[groups["student_key"].isin(rows["student_key"]), _GROUP_COLUMNS]
        self._connection.register("groups", pa.table(given))
        macros = load_macros("dialects", "audit")
        # Planning takes longer than running, so it is done once.
        self._connection.execute(f"""
            create table members as
            select place, scope, attribute, group_value, at_risk
            from students join groups using (student_key) order by all;

            create table large_groups as
            select attribute, group_value from groups
            group by all having count(*) >= {FEWEST_STUDENTS};

            create table flags as select place, 0 as flagged from students;

            prepare gaps as
            with sums as (
                select *, at_risk as members, flagged as flagged_at_risk, null as predicted_risk
                from members join flags using (place)
            ),
            figures as ({macros.ews_audit_figures("sums", by=["scope"])})
            select scope, attribute, group_value, recall, recall_high, recall_gap,
                status = 'fail' as is_overlooked
            from ({macros.ews_audit_status("figures", max_recall_gap=limit, is_recent="true")})
            semi join large_groups using (attribute, group_value)
            order by all
        """)

    def of(self, is_flagged: np.ndarray) -> pd.DataFrame:
        """By scope, attribute and group. Overlooked means over the limit and beyond chance."""
        flagged = np.bincount(self._student_of, is_flagged[self._days]).astype(np.int32)
        sums = pa.table({"place": np.arange(len(flagged)), "flagged": flagged})
        self._connection.execute("delete from flags")
        self._connection.from_arrow(sums).insert_into("flags")
        gaps: pd.DataFrame = self._connection.execute("execute gaps").df()
        return gaps.set_index(["scope", "attribute", "group_value"])
