"""The audit's SQL against Fairlearn, statsmodels and SciPy."""

import itertools
import runpy
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from fairlearn import metrics
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import scale
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from early_warning.audit.query import audit_relation
from early_warning.warehouse.project import load_macros

ROOT = Path(__file__).parents[2]
UCI = ROOT.parent / "shared/data/uci_dropout/data.csv"
MACROS = load_macros("dialects", "audit")


def audit(rows, **arguments):
    with duckdb.connect() as connection:
        connection.register("predictions", rows)
        return audit_relation(connection, "predictions", outcome="outcome", **arguments)


@pytest.fixture(scope="module")
def tables():
    """The figures of many 2 x 2 tables of independent students, from tiny to large."""
    sizes = itertools.product([1, 3, 8, 20, 60, 200], [15, 100, 1000], [0.5, 0.8, 0.95])
    cells = [
        (f"{size} {rest} {recall} {hits}", *cell)
        for size, rest, recall in sizes
        for hits in np.unique(np.linspace(0, size, 21).round())
        for cell in [("group", size, hits), ("rest", rest, round(rest * recall))]
    ]
    with duckdb.connect() as connection:
        connection.register("cells", pd.DataFrame(cells, columns=["attribute", "g", "n", "hits"]))
        return connection.execute(f"""
            with students as (
                select *, g as group_value, 1 as members, 1 as at_risk,
                    flagged as flagged_at_risk, null as predicted_risk
                from (select *, unnest(range(n)) < hits as flagged from cells)
            )
            select * from ({MACROS.ews_audit_figures("students")}) where group_value = 'group'
        """).df()


@pytest.mark.skipif(not UCI.exists(), reason="the UCI dropout data is absent")
def test_figures_equal_fairlearns_on_a_classifier_of_uci_dropout():
    data = pd.read_csv(UCI, sep=";")
    groups = ["Gender", "Daytime/evening attendance\t", "Scholarship holder", "Course"]
    outcome = data.pop("Target") == "Dropout"
    features = scale(data.drop(columns=groups))
    score = cross_val_predict(LogisticRegression(), features, outcome, method="predict_proba")[:, 1]
    ours = audit(data.assign(outcome=outcome, score=score), score="score", groups=groups)

    references = {
        "members": metrics.count,
        "flag_rate": metrics.selection_rate,
        "recall": metrics.true_positive_rate,
        "false_positive_rate": metrics.false_positive_rate,
        "at_risk_precision": precision_score,
    }
    flag = score >= 0.5
    for attribute in groups:
        values = data[attribute].astype(str)
        theirs = metrics.MetricFrame(
            metrics=references, y_true=outcome, y_pred=flag, sensitive_features=values
        ).by_group
        theirs["outcome_rate"] = outcome.groupby(values).mean()
        theirs["calibration_gap"] = (score - outcome).groupby(values).mean()
        theirs["recall_gap"] = [
            metrics.true_positive_rate(outcome[values != value], flag[values != value]) - recall
            for value, recall in theirs["recall"].items()
        ]
        found = ours[ours["attribute"] == attribute].set_index("group_value")
        assert list(found.index) == list(theirs.index)
        np.testing.assert_allclose(found[theirs.columns].astype(float), theirs, atol=1e-12)


def test_intervals_of_independent_students_are_wilsons_and_newcombes(tables):
    for row in tables.itertuples():
        own = row.flagged_at_risk, row.at_risk_outcomes
        rest = row.rest_flagged_at_risk, row.rest_at_risk_outcomes
        wilson = proportion_confint(*own, method="wilson")
        newcombe = confint_proportions_2indep(*rest, *own, method="newcomb")
        assert (row.recall_low, row.recall_high) == pytest.approx(wilson, abs=1e-9)
        assert (row.gap_low, row.gap_high) == pytest.approx(newcombe, abs=1e-9)


@pytest.mark.parametrize("level", [0.05, 0.05 / 14])
def test_the_test_of_chance_decides_nearly_as_fishers_exact_test(tables, level):
    total = tables["at_risk_outcomes"] + tables["rest_at_risk_outcomes"]
    hits = tables["flagged_at_risk"] + tables["rest_flagged_at_risk"]
    fisher = stats.hypergeom.cdf(tables["flagged_at_risk"], total, hits, tables["at_risk_outcomes"])
    ours = stats.norm.sf(tables["gap_z"])
    assert np.mean((ours < level) == (fisher < level)) > 0.99
    assert fisher[ours < level].max() < 1.2 * level
    assert ours[fisher < level].max() < 2 * level


@pytest.mark.parametrize("groups", [1, 2, 14, 1000])
def test_the_critical_value_is_the_normal_quantile(groups):
    [(z,)] = duckdb.sql(f"select {MACROS.ews_critical_z(0.05 / groups)}").fetchall()
    assert z == pytest.approx(stats.norm.isf(0.05 / groups), abs=4.5e-4)


@pytest.fixture(scope="module")
def repeated():
    """Simulated students with one to six modules each, whose rows resemble each other."""
    random = np.random.default_rng(0)
    student = np.repeat(np.arange(600), random.integers(1, 7, 600))
    outcome, flag = random.random((2, len(student))) < random.beta(0.5, 0.5, (2, 600))[:, student]
    return pd.DataFrame({"student": student, "g": student % 2, "outcome": outcome, "flag": flag})


@pytest.mark.parametrize(
    ("rate", "hit", "among"),
    [
        ("outcome_rate", "outcome", "g == 0"),
        ("flag_rate", "flag", "g == 0"),
        ("recall", "flag", "g == 0 and outcome"),
        ("rest_recall", "flag", "g == 1 and outcome"),
        ("at_risk_precision", "outcome", "g == 0 and flag"),
        ("false_positive_rate", "flag", "g == 0 and not outcome"),
    ],
)
def test_intervals_use_the_cluster_robust_variance(repeated, rate, hit, among):
    row = audit(repeated, flag="flag", groups=["g"], student="student").iloc[0]
    rows = repeated.query(among)
    fit = sm.OLS(rows[hit].to_numpy(float), np.ones(len(rows))).fit(
        cov_type="cluster", cov_kwds={"groups": rows["student"], "use_correction": False}
    )
    share = fit.params[0]
    size = share * (1 - share) / fit.bse[0] ** 2
    assert size < 0.8 * len(rows)
    expected = proportion_confint(share * size, size, method="wilson")
    assert (row[f"{rate}_low"], row[f"{rate}_high"]) == pytest.approx(expected)


@pytest.mark.parametrize("flag", ["flag", "nobody"])
def test_repeating_every_row_adds_no_certainty(repeated, flag):
    once = repeated.drop_duplicates("student").assign(nobody=False)
    single, triple = (
        audit(pd.concat([once] * copies), flag=flag, groups=["g"], student="student")
        for copies in (1, 3)
    )
    columns = single.filter(regex="_low|_high|gap_z").columns
    pd.testing.assert_frame_equal(single[columns], triple[columns])


def test_simulated_fair_models_rarely_fail_by_chance_and_a_large_gap_is_caught():
    power = runpy.run_path(str(ROOT / "benchmarks/gate_power.py"))

    def blocked(gaps, outcomes, runs):
        students = power["simulate"](outcomes=outcomes, gaps=power["GAPS"][gaps], seed=0, runs=runs)
        return power["blocked_shares"](students, [1, 1000])

    fair = blocked("fair", 300, 200)
    assert fair["in_term", 1000] <= 0.1 < 0.5 < fair["in_term", 1] < fair["start", 1]
    assert blocked("first third", 3000, 10)["in_term", 1000] == 1
