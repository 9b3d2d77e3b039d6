"""How often the gate blocks a fair model, and catches an eleven-point gap, on simulated students.

Every verdict comes from the audit's own SQL. Run: python benchmarks/gate_power.py
"""

import duckdb
import numpy as np
import pandas as pd
from scipy.special import ndtri

from early_warning.warehouse.project import load_macros

SHARES = {
    "first_generation": [0.35, 0.65],
    "gender": [0.55, 0.45],
    "ethnicity": [0.55, 0.18, 0.12, 0.10, 0.05],
    "disability": [0.12, 0.88],
    "age_band": [0.60, 0.25, 0.15],
}
RECALL, GAP = 0.80, 0.11
# Six sample days, of which three are early, and then the checkpoint at mid-term.
EARLY, SAMPLE_DAYS, DAYS = 3, 6, 7
# How alike one student's days are. This makes their flags about as alike as they are on OULAD.
CORRELATION = 0.55
GAPS = {"fair": [0] * DAYS, "all term": [GAP] * DAYS, "first third": [GAP] * EARLY + [0] * 4}
SIZES = [300, 1_000, 3_000]
MINIMUMS = [100, 300]
RUNS = 300


def simulate(*, outcomes: int, gaps: list[float], seed: int, runs: int = RUNS) -> pd.DataFrame:
    """Every run's at-risk students, with the days on which each was flagged."""
    random, count = np.random.default_rng(seed), outcomes * runs
    students = pd.DataFrame({name: random.choice(len(p), count, p=p) for name, p in SHARES.items()})
    behind = (students["first_generation"] == 0).to_numpy() - SHARES["first_generation"][0]
    luck = np.sqrt(CORRELATION) * random.normal(size=(count, 1))
    luck = luck + np.sqrt(1 - CORRELATION) * random.normal(size=(count, DAYS))
    flags = luck < ndtri(RECALL - np.outer(behind, gaps))
    return students.assign(
        run=np.arange(count) // outcomes,
        is_recent=random.random(count) < 1 / 3,
        all_days=flags[:, :SAMPLE_DAYS].sum(axis=1),
        early_days=flags[:, :EARLY].sum(axis=1),
        one_day=flags[:, -1].astype(int),
    )


def blocked_shares(students: pd.DataFrame, minimums: list[int]) -> dict[tuple[str, int], float]:
    """By model and ews_min_group_outcomes: the share of runs in which some group fails."""
    macros = load_macros("dialects", "audit")
    scopes = [
        ("start", "pooled", 1, "one_day", "true"),
        ("start", "recent", 1, "one_day", "is_recent"),
        ("in_term", "pooled", SAMPLE_DAYS, "all_days", "true"),
        ("in_term", "recent", SAMPLE_DAYS, "all_days", "is_recent"),
        ("in_term", "early", EARLY, "early_days", "true"),
        ("in_term", "mid", 1, "one_day", "true"),
    ]
    members = " union all ".join(
        f"""select run, '{model}' as model, '{scope}' as scope, attribute, group_value,
            1 as enrolments, 1 as at_risk_enrolments, {days} as members, {days} as at_risk,
            {flagged} as flagged, {flagged} as flagged_at_risk, null as predicted_risk
        from memberships where {where}"""
        for model, scope, days, flagged, where in scopes
    )
    with duckdb.connect() as connection:
        connection.register("students", students)
        connection.execute(f"""
            create view memberships as
            unpivot students on {", ".join(SHARES)} into name attribute value group_value;
            create table figures as
            with members as ({members})
            select *, scope <> 'pooled' as is_part
            from ({macros.ews_audit_figures("members", ["run", "model", "scope"], over_days=True)})
        """)
        by = ["run", "model", "is_part"]
        return {
            (model, minimum): share
            for minimum in minimums
            for model, share in connection.sql(f"""
                select model, count(distinct run) filter (status = 'fail') / count(distinct run)
                from ({macros.ews_audit_status("figures", by, 0.05, minimum, "is_part")})
                group by model
            """).fetchall()
        }


def main() -> None:
    columns = [("in_term", name) for name in GAPS] + [("start", "fair"), ("start", "all term")]
    print("| at-risk outcomes | minimum |", " | ".join(map(": ".join, columns)), "|")
    for size in SIZES:
        shares = {
            name: blocked_shares(simulate(outcomes=size, gaps=gaps, seed=seed), MINIMUMS)
            for seed, (name, gaps) in enumerate(GAPS.items())
        }
        for minimum in MINIMUMS:
            rates = " | ".join(f"{shares[name][model, minimum]:.0%}" for model, name in columns)
            print(f"| {size:,} | {minimum} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
