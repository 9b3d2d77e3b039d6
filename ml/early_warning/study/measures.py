"""Measures predictions with the SQL macros that measure the deployed model."""

from collections.abc import Sequence

import duckdb
import pandas as pd

from early_warning.warehouse.project import load_macros

Z_95 = 1.96
ESTIMATES = ("at_risk_auc", "balanced_accuracy", "auc_difference", "balanced_accuracy_difference")


class Measurer:
    def __init__(self, groups: pd.DataFrame, *, smallest_group: int) -> None:
        """`groups` has student_id, attribute and group_value."""
        self._macros = load_macros("dialects", "features", "audit", "evaluation")
        self._smallest_group = smallest_group
        # One thread adds up in one order, so that a resumed study gives the same figures.
        self._connection = duckdb.connect(config={"threads": 1})
        self._connection.register("given_groups", groups)
        self._connection.execute("""
            create table groups as
            select student_id::text as student_id, attribute::text as attribute,
                group_value::text as group_value
            from given_groups
        """)

    def measure(
        self, predictions: pd.DataFrame, reference: pd.DataFrame, by: Sequence[str] = ()
    ) -> pd.DataFrame:
        """For each checkpoint, scope and `by`: accuracy, gaps, and the gain over `reference`."""
        keys = ["checkpoint", "scope", *by]
        self._connection.register("predictions", predictions)
        self._connection.register("reference", reference)
        self._connection.execute("""
            create or replace table judged as
            select predictions.*, reference.p_at_risk as other_p,
                reference.predicted_band as other_band, 0 as no_p, '' as no_band
            from predictions
            join reference using (checkpoint, fold, part, example)
            where part = 'validation'
        """)
        table: pd.DataFrame = self._connection.sql(self._query(keys)).df()
        for estimate in ESTIMATES:
            margin = Z_95 * table[f"{estimate}_error"]
            table[f"{estimate}_low"] = table[estimate] - margin
            table[f"{estimate}_high"] = table[estimate] + margin
        return table

    def _query(self, keys: list[str]) -> str:
        macros, by = self._macros, ", ".join(keys)
        auc, accuracy = macros.ews_auc_difference, macros.ews_balanced_accuracy_difference
        sums = macros.ews_student_sums("judged", keys, enrolment="enrolment_key")
        return f"""
            with metrics as ({macros.ews_metrics("judged", keys)}),
            sizes as ({macros.ews_metrics_over_days("judged", keys)}),
            auc as ({auc("judged", keys, "p_at_risk", "no_p")}),
            auc_gain as ({auc("judged", keys, "p_at_risk", "other_p")}),
            accuracy as ({accuracy("judged", keys, "predicted_band", "no_band")}),
            accuracy_gain as ({accuracy("judged", keys, "predicted_band", "other_band")}),
            earlier_rows as (from predictions where part <> 'validation'),
            earlier as ({macros.ews_metrics("earlier_rows", [*keys, "part"])}),
            members as (
                from ({sums}) join groups using (student_id)
            ),
            widest_gaps as (
                from ({macros.ews_audit_figures("members", by=keys, over_days=True)})
                where least(at_risk_outcomes, rest_at_risk_outcomes) >= {self._smallest_group}
                qualify row_number() over (
                    partition by {by} order by recall_gap desc, attribute, group_value
                ) = 1
            )
            select
                metrics.* replace (
                    sizes.enrolments as enrolments, sizes.at_risk_outcomes as at_risk_outcomes
                ),
                auc.standard_error as at_risk_auc_error,
                auc_gain.auc_difference,
                auc_gain.standard_error as auc_difference_error,
                accuracy.standard_error as balanced_accuracy_error,
                accuracy_gain.balanced_accuracy_difference,
                accuracy_gain.standard_error as balanced_accuracy_difference_error,
                training.balanced_accuracy - metrics.balanced_accuracy as train_validation_gap,
                training.balanced_accuracy - held_out.balanced_accuracy as gap_from_memorising,
                held_out.balanced_accuracy - metrics.balanced_accuracy as gap_from_change,
                widest_gaps.attribute || ' = ' || widest_gaps.group_value as widest_gap_group,
                widest_gaps.recall_gap,
                widest_gaps.gap_low as recall_gap_low,
                widest_gaps.gap_high as recall_gap_high
            from metrics
            join sizes using ({by})
            join auc using ({by})
            join auc_gain using ({by})
            join accuracy using ({by})
            join accuracy_gain using ({by})
            left join (from earlier where part = 'training') as training using ({by})
            left join (from earlier where part = 'held_out') as held_out using ({by})
            left join widest_gaps using ({by})
            order by {by}
        """
