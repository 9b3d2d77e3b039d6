"""How often the gate blocks a fair model, and catches an eleven-point gap, on simulated students.

Every verdict comes from the audit's own SQL. Run: python benchmarks/gate_power.py
"""

import duckdb
import numpy as np
import pandas as pd

from early_warning.warehouse.project import load_macros

SHARES = {
    "first_generation": [0.35, 0.65],
    "gender": [0.55, 0.45],
    "ethnicity": [0.55, 0.18, 0.12, 0.10, 0.05],
    "disability": [0.12, 0.88],
    "age_band": [0.60, 0.25, 0.15],
}
RECALL = 0.80
SIZES = [300, 1_000, 3_000, 10_000]
MINIMUMS = [30, 100, 300, 1_000]


def simulate(*, outcomes: int, gap: float, runs: int, seed: int) -> pd.DataFrame:
    """Each run's at-risk outcomes and hits by group. First-generation students are `gap` behind."""
    random = np.random.default_rng(seed)
    tables = []
    for run in range(runs):
        groups = {name: random.choice(len(p), outcomes, p=p) for name, p in SHARES.items()}
        behind = (groups["first_generation"] == 0) - SHARES["first_generation"][0]
        flagged = random.random(outcomes) < RECALL - gap * behind
        for name, values in groups.items():
            counts = zip(np.bincount(values), np.bincount(values, flagged), strict=True)
            tables += [(run, name, str(group), *count) for group, count in enumerate(counts)]
    return pd.DataFrame(tables, columns=["run", "attribute", "group_value", "outcomes", "hits"])


def failure_rates(counts: pd.DataFrame, minimums: list[int]) -> dict[int, tuple[float, float]]:
    """By minimum: the share of runs where any group fails, and where first-generation does."""
    macros = load_macros("dialects", "audit")
    with duckdb.connect() as connection:
        connection.register("counts", counts)
        connection.execute(f"""
            create table figures as
            with students as (
                select *, 1 as members, 1 as at_risk,
                    flagged as flagged_at_risk, null as predicted_risk
                from (select *, unnest(range(outcomes)) < hits as flagged from counts)
            )
            select * from ({macros.ews_audit_figures("students", by=["run"])})
        """)
        return {
            minimum: connection.execute(f"""
                select
                    count(distinct run) filter (status = 'fail') / count(distinct run),
                    avg((status = 'fail')::int)
                        filter (attribute = 'first_generation' and group_value = '0')
                from ({macros.ews_audit_status("figures", ["run"], min_group_outcomes=minimum)})
            """).fetchall()[0]
            for minimum in minimums
        }


def main(runs: int = 1_000) -> None:
    print("| at-risk outcomes | minimum | fair: blocked | gap: blocked | gap: group named |")
    print("|---:|---:|---:|---:|---:|")
    for size in SIZES:
        fair = failure_rates(simulate(outcomes=size, gap=0, runs=runs, seed=1), MINIMUMS)
        unfair = failure_rates(simulate(outcomes=size, gap=0.11, runs=runs, seed=2), MINIMUMS)
        for minimum in MINIMUMS:
            rates = " | ".join(f"{rate:.1%}" for rate in (fair[minimum][0], *unfair[minimum]))
            print(f"| {size:,} | {minimum:,} | {rates} |")


if __name__ == "__main__":
    main()
