"""What the default treatment and the remedies do to recall gaps, and what they cost.

python benchmarks/fairness.py demo
python benchmarks/fairness.py oulad OULAD_CSV_DIR
"""

import argparse
import tempfile
from pathlib import Path

import duckdb
import pandas as pd
from measure import build

NAIVE = {"unobserved_engagement": "typical", "threshold_groups": [], "remedies": []}
DEMO = {"demo_students": 1200, "checkpoints": {"mid": "50%"}}
SUMMARY = """
    select
        checkpoint, decision, metrics.at_risk_outcomes,
        100 * metrics.at_risk_recall as recall,
        100 * metrics.at_risk_precision as precision,
        100 * max(recall_gap) filter (
            scope = 'pooled' and attribute = 'first_generation' and group_value = 'yes'
        ) as first_generation_gap,
        100 * max(recall_gap) filter (scope = 'pooled') as worst_pooled_gap,
        100 * max(recall_gap) filter (scope = 'recent') as worst_recent_gap,
        string_agg(distinct attribute || ' ' || group_value, '; ') filter (status = 'fail')
            as failing,
        (select count(*) from ews__remedies as tried
         where tried.model_version = audit.model_version and outcome = 'chosen') as remedies_chosen
    from ews__fairness_audit as audit
    join ews__model_versions using (model_version, checkpoint)
    join ews__model_metrics as metrics using (model_version, checkpoint)
    where fold = 'pooled' and kind = 'attribute' and status not in ('too_small', 'not_recorded')
    group by audit.model_version, checkpoint, decision, metrics.at_risk_outcomes,
        metrics.at_risk_recall, metrics.at_risk_precision
"""


def summarise(**settings: object) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch), **settings)
        with duckdb.connect(Path(scratch, "warehouse.duckdb"), read_only=True) as warehouse:
            return warehouse.sql(SUMMARY).df()


def demo() -> pd.DataFrame:
    return pd.concat(
        summarise(**DEMO, **settings, demo_seed=seed).assign(seed=seed, treatment=treatment)
        for seed in range(1, 6)
        for treatment, settings in {"naive": NAIVE, "default": {}}.items()
    )


def oulad(data: Path) -> pd.DataFrame:
    """Without remedies, with them, and without them at the recall that the remedies reached."""
    source = {"source": "oulad", "data_dir": str(data.resolve()), "as_of_date": "2015-08-01"}
    plain = summarise(**source, remedies=[]).set_index("checkpoint")
    remedied = summarise(**source).set_index("checkpoint")
    runs = [plain.assign(treatment="no remedies"), remedied.assign(treatment="remedies")]
    for checkpoint in remedied.index[remedied["remedies_chosen"] > 0]:
        lift = float(remedied["recall"][checkpoint] - plain["recall"][checkpoint]) / 100
        level = summarise(**source, remedies=[], target_recall=0.8 + lift).set_index("checkpoint")
        runs.append(level.loc[[checkpoint]].assign(treatment="no remedies, equal recall"))
    return pd.concat(runs).sort_index(kind="stable").reset_index()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["demo", "oulad"])
    parser.add_argument("data", type=Path, nargs="?", default=Path())
    options = parser.parse_args()
    table = demo() if options.source == "demo" else oulad(options.data)
    print(table.dropna(axis="columns", how="all").round(1).to_string(index=False))
