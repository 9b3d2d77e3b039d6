"""The joint remedy, on simulated students whose gaps are known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from early_warning.model.deployed import Model
from early_warning.model.learners import fit_deployable
from early_warning.training.remedy import remedied_model
from early_warning.training.walk_forward import WalkForward
from support.examples import DAYS, TODAY, examples, offline_groups, training_settings


def remedied(simulated, groups, **settings):
    settings = training_settings(remedies=("joint",), **settings)
    model, trials = remedied_model(WalkForward(simulated, settings, fit_deployable), TODAY, groups)
    return Model.from_json(model.to_json()), trials


def plain(simulated):
    return WalkForward(simulated, training_settings(), fit_deployable).model(TODAY)


def recalls(models, rows, *by):
    for model in models:
        at_risk = rows.assign(flag=model.predict(rows)["is_flagged"]).query("band == 'at_risk'")
        yield at_risk.groupby(list(by))["flag"].mean()


@pytest.fixture(scope="module")
def offline():
    simulated = examples(students=4000, offline_share=0.2)
    return simulated, offline_groups(simulated)


def test_it_raises_the_overlooked_group_in_a_later_term_and_stores_nothing_about_it(offline):
    later = examples(terms=1, students=20_000, offline_share=0.2, seed=1).rows
    model, (trial,) = remedied(*offline, max_precision_cost=0.3)

    before, after = recalls([plain(offline[0]), model], later, "is_record_too_thin")
    assert before[0] - before[1] > 0.15
    assert after[0] - after[1] < (before[0] - before[1]) / 4
    assert after[0] > 0.77
    assert (trial.group_value, trial.outcome) == ("yes", "chosen")
    assert 0 < trial.precision_cost < 0.3
    assert "first_generation" not in model.to_json()
    (_, score), (_, plain_score) = model.risk.pools[""], plain(offline[0]).risk.pools[""]
    assert len(score.terms) == len(plain_score.terms)


def test_its_cost_is_capped_and_recorded(offline):
    _, (capped,) = remedied(*offline, max_precision_cost=0.01)
    model, (refused,) = remedied(*offline, max_precision_cost=0)

    assert capped.outcome == "chosen"
    assert capped.precision_cost <= 0.01
    assert 0.02 < capped.gap_after < capped.gap_before
    assert refused.outcome == "costs too much precision"
    assert model.to_json() == plain(offline[0]).to_json()


def test_a_gap_that_chance_could_explain_is_not_chased(offline):
    simulated, groups = offline
    lots = np.random.default_rng(0).integers(12, size=len(groups)).astype(str)
    assert remedied(simulated, groups.assign(group_value=lots))[1] == []


def two_groups(**size):
    """Two overlapping groups are less often at risk, and early in term their records show it."""
    simulated = examples(days=DAYS, **size)
    rows = simulated.rows
    number, is_early = rows["student_key"] // 4, rows["term_day"] < 33
    in_a, in_b = 1.0 * (number % 3 == 0), 1.0 * (number % 5 == 0)
    is_spared = (in_a + in_b > 0) & (number % 7 < 3) & (rows["band"] == "at_risk")
    rows = rows.assign(band=rows["band"].mask(is_spared, "middle"), is_early=is_early)
    rows = rows.assign(in_a=in_a, in_b=in_b, a=in_a.where(is_early), b=in_b.where(is_early))
    return replace(simulated, rows=rows, families={**simulated.families, "a": "x", "b": "x"})


def test_two_groups_are_raised_together_and_only_in_the_part_of_term_that_overlooks_them():
    simulated, later = two_groups(students=3000), two_groups(terms=1, students=12_000, seed=1).rows
    students = simulated.rows.drop_duplicates("student_key").set_index("student_key")
    groups = students[["in_a", "in_b"]].astype(str).melt(ignore_index=False)
    groups = groups.set_axis(["attribute", "group_value"], axis="columns").reset_index()

    model, trials = remedied(simulated, groups, max_precision_cost=0.1)

    assert [trial.attribute for trial in trials if trial.group_value == "1.0"] == ["in_a", "in_b"]
    assert all("early" in trial.detail and "later" not in trial.detail for trial in trials)
    for name in ("in_a", "in_b"):
        before, after = recalls([plain(simulated), model], later, "is_early", name)
        assert before[True, 0] - before[True, 1] > 0.1
        assert after[True, 0] - after[True, 1] < before[True, 0] - before[True, 1] - 0.08
        pd.testing.assert_series_equal(after[False], before[False], atol=0.02)


def test_it_stops_before_a_group_ends_measurably_below_the_target_and_where_it_began(offline):
    simulated, groups = offline
    # Those who are nearest to the cut-off, from above, would be the first to pay.
    rows = simulated.rows.assign(
        is_near=lambda rows: rows.eval("-0.9 < 0.4 * grade + effort < -0.6")
    )
    near = groups.assign(attribute="near", group_value=rows["is_near"].astype(str))
    reckless, _ = remedied(simulated, groups, max_precision_cost=1)

    careful, _ = remedied(simulated, pd.concat([groups, near]), max_precision_cost=1)

    before, unguarded, after = recalls([plain(simulated), reckless, careful], rows, "is_near")
    assert before[True] > 0.8
    assert unguarded[True] < 0.2
    # The guard allows what chance could explain on the earlier folds, which other heads scored.
    assert after[True] > 0.7
