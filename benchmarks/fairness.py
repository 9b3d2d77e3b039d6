"""What the default treatment, the remedy and the thresholds do to recall gaps, and what they cost.

python benchmarks/fairness.py demo
python benchmarks/fairness.py oulad OULAD_CSV_DIR
python benchmarks/fairness.py transcripts TRANSCRIPTS_DIR
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd
from measure import build, opened, show

GATE = "+ews__fairness_audit +ews__model_versions"
# After a change of settings alone, the features stand.
REFIT = "int_ews__settings " + " ".join(
    f"{start}+,{end}"
    for start in ("int_ews__earlier_versions", "int_ews__wanted_models")
    for end in GATE.split()
)
NAIVE = {"unobserved_engagement": "typical", "threshold_groups": [], "remedies": []}
REAL = {
    "oulad": {"source": "oulad", "as_of_date": "2015-08-01"},
    "transcripts": {"source": "files", "as_of_date": "2018-08-26"},
}
VERDICTS = """
    select
        checkpoint, decision, metrics.at_risk_outcomes,
        100 * metrics.at_risk_recall as recall, 100 * metrics.at_risk_precision as precision,
        100 * max(recall_gap) filter (scope = 'pooled') as worst_gap,
        100 * max(recall_gap) filter (
            scope = 'pooled' and attribute = 'first_generation' and group_value = 'yes'
        ) as first_generation_gap,
        string_agg(attribute || ' ' || group_value || ' (' || scope || ')', '; ')
            filter (status = 'fail') as failing
    from ews__fairness_audit
    join (select * exclude (checkpoint) from ews__model_versions) using (model_version)
    join ews__model_metrics as metrics using (model_version, checkpoint)
    where is_candidate and fold = 'pooled' and kind = 'attribute'
        and status not in ('too_small', 'not_recorded')
    group by checkpoint, decision, metrics.at_risk_outcomes, at_risk_recall,
        metrics.at_risk_precision
    order by checkpoint
"""
# The same scores under thresholds that are set afterwards, so that recall is exactly on target.
RETHRESHOLDED = """
    select *, actual_band = 'at_risk' as is_at_risk, is_flagged as learned,
        p_at_risk >= quantile_cont(if(is_at_risk, p_at_risk, null), 0.2)
            over (partition by checkpoint, as_of_date, programme_id) as exact_by_programme,
        p_at_risk >= quantile_cont(if(is_at_risk, p_at_risk, null), 0.2)
            over (partition by checkpoint, as_of_date) as exact_overall
    from ews__backtest_predictions
    where checkpoint in ('start', 'in_term')
        and model_version in (select model_version from ews__model_versions where is_candidate)
"""
THRESHOLDS = ["learned", "exact_by_programme", "exact_overall"]


def demo(scratch: Path) -> None:
    for seed in range(3):
        for treatment, settings in {"naive": NAIVE, "default": {}}.items():
            build(folder := scratch / f"{treatment}_{seed}", GATE, **settings, demo_seed=seed)
            with opened(folder) as warehouse:
                show(f"Seed {seed}, {treatment}", warehouse.sql(VERDICTS).df(), 1)


def real(scratch: Path, **settings: object) -> None:
    """The second build is compared with the first, so only its gaps say what the gate would do."""
    for title, selection, remedies in (("The remedy", GATE, ["joint"]), ("No remedy", REFIT, [])):
        build(scratch, selection, **settings, remedies=remedies)
        with opened(scratch) as warehouse:
            show(title, warehouse.sql(VERDICTS).df().dropna(axis="columns", how="all"), 1)
            rows, groups = (
                warehouse.sql(RETHRESHOLDED).df(),
                warehouse.table("int_ews__groups").df(),
            )
        for checkpoint, own in rows.groupby("checkpoint"):
            show(f"{checkpoint}, by how thresholds are set", _gaps(own, groups), 1)


def _gaps(rows: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    """Precision, then the widest gaps of groups with 100 at-risk outcomes."""
    flags = rows[THRESHOLDS].fillna(False).astype(bool)
    at_risk = flags[rows["is_at_risk"]].join(rows[["student_id", "module_id", "term_id"]])
    lines = {"precision": flags[rows["is_at_risk"]].sum() / flags.sum()}
    for (attribute, value), members in groups.groupby(["attribute", "group_value"]):
        is_member = at_risk["student_id"].isin(members["student_id"])
        if len(at_risk[is_member].drop_duplicates(["student_id", "module_id", "term_id"])) >= 100:
            rest, own = at_risk[~is_member][THRESHOLDS], at_risk[is_member][THRESHOLDS]
            lines[f"{attribute} = {value}"] = rest.mean() - own.mean()
    table = 100 * pd.DataFrame(lines).T
    return table[table.max(axis="columns") > 3].reset_index()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["demo", *REAL])
    parser.add_argument("data", type=Path, nargs="?", default=Path())
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.source == "demo":
            demo(Path(folder))
        else:
            real(Path(folder), **REAL[options.source], data_dir=options.data.resolve())
