import duckdb
import numpy as np
import pandas as pd
import pytest

from early_warning.warehouse.project import load_macros


def joined_one_by_one(steps, smallest):
    joined, pending = [], np.zeros(2)
    for step in steps[["enrolments", "at_risk_outcomes"]].to_numpy():
        pending = pending + step
        if min(pending[1], pending[0] - pending[1]) >= smallest:
            joined, pending = [*joined, pending], np.zeros(2)
    return [tuple(step) for step in [*joined[:-1], joined[-1] + pending]] if joined else []


@pytest.mark.parametrize("smallest", [1, 10, 25])
def test_no_step_of_a_curve_is_a_small_cell_and_nobody_is_lost(smallest):
    random = np.random.default_rng(0)
    steps = pd.DataFrame(
        {"curve": curve, "step": step, "at_risk_outcomes": yes, "enrolments": yes + no}
        for curve in range(400)
        for step, (yes, no) in enumerate(random.integers(0, 1 + curve % 37, (1 + curve % 20, 2)))
    ).assign(summed_risk=0)
    sql = load_macros("audit").ews_joined_steps("steps", ["curve"], 20, smallest)
    joined = duckdb.sql(sql).df().groupby(["curve", "joined_step"]).sum().reset_index()

    for curve, given in steps.groupby("curve"):
        found = joined.loc[joined["curve"] == curve, ["enrolments", "at_risk_outcomes"]]
        assert list(found.itertuples(index=False)) == joined_one_by_one(given, smallest)
    assert 0 < joined["curve"].nunique() < 400
