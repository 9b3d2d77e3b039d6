"""Recall gaps on earlier folds, measured and tested by the gate's own SQL."""

import duckdb
import numpy as np
import pandas as pd

from early_warning.warehouse.project import load_macros

# Fewer at-risk students than this show nothing of what their group looks like.
FEWEST_STUDENTS = 30


class Gaps:
    """Audits one set of at-risk rows again and again, under different flags.

    `groups` has student_key, attribute and group_value. `scopes` says which rows each scope has.
    """

    def __init__(
        self, rows: pd.DataFrame, groups: pd.DataFrame, scopes: dict[str, np.ndarray], limit: float
    ) -> None:
        self._days = pd.concat(
            pd.DataFrame({"scope": scope, "student_key": rows["student_key"].to_numpy()})[is_in]
            for scope, is_in in scopes.items()
        )
        # One thread adds up in one order, so that every engine's build chooses the same weights.
        self._connection = duckdb.connect(config={"threads": 1})
        self._connection.register("given", groups[groups["student_key"].isin(rows["student_key"])])
        self._connection.execute("""
            create table groups as
            select student_key, attribute::text as attribute, group_value::text as group_value
            from given order by all
        """)
        macros = load_macros("dialects", "audit")
        self._query = f"""
            with students as (
                select scope, student_key, count(*) as members, count(*) as at_risk,
                    sum(is_flagged::int) as flagged, flagged as flagged_at_risk,
                    null as predicted_risk
                from days group by all
            ),
            members as (from students join groups using (student_key)),
            figures as ({macros.ews_audit_figures("members", by=["scope"])})
            select scope, attribute, group_value, recall, recall_high, recall_gap,
                status = 'fail' as is_overlooked
            from ({macros.ews_audit_status("figures", max_recall_gap=limit, is_recent="true")})
            semi join (
                select attribute, group_value from groups
                group by all having count(*) >= {FEWEST_STUDENTS}
            ) using (attribute, group_value)
            order by all
        """

    def of(self, is_flagged: np.ndarray) -> pd.DataFrame:
        """By scope, attribute and group. Overlooked means over the limit and beyond chance."""
        self._connection.register(
            "days", self._days.assign(is_flagged=is_flagged[self._days.index])
        )
        gaps: pd.DataFrame = self._connection.sql(self._query).df()
        return gaps.set_index(["scope", "attribute", "group_value"])
