"""A fold learns nothing from its own future, remedies included."""

import numpy as np
import pandas as pd
import pytest

from early_warning.model.learners import fit_deployable
from early_warning.training.examples import Examples
from early_warning.training.fit import fit_version
from early_warning.training.remedies import remedied_model
from early_warning.training.walk_forward import WalkForward
from support.examples import FAMILIES, TODAY, examples, training_settings

REMEDIES = ("thresholds_by_engagement", "reweight", "drop_family")


@pytest.fixture(scope="module")
def offline():
    """Examples in which one group studies offline, and its attribute."""
    simulated = examples(students=4000, offline_share=0.2)
    is_offline = simulated.rows["is_record_too_thin"] == 1
    groups = pd.DataFrame({"first_generation": np.where(is_offline, "yes", "no")}, dtype="category")
    return simulated, groups


def recalls(fit, groups):
    at_risk = fit.predictions[fit.predictions["actual_band"] == "at_risk"]
    return at_risk["is_flagged"].groupby(groups["first_generation"]).mean()


def test_later_labels_and_later_regrades_do_not_change_a_folds_model(offline):
    simulated, groups = offline
    cutoff, rows = pd.Timestamp("2022-01-01"), simulated.rows
    is_regraded = (rows["term_id"] == "2021") & (rows.index % 5 == 0)
    regrades = rows[is_regraded].assign(band="at_risk", known_on=cutoff)
    rewritten = rows.assign(
        band=rows["band"].mask(rows["known_on"] >= cutoff, "high"),
        superseded_on=rows["superseded_on"].mask(is_regraded, cutoff),
        is_in_population=~is_regraded,
    )
    rewritten = pd.concat([rewritten, regrades], ignore_index=True)

    def model(rows):
        settings = training_settings(remedies=REMEDIES, max_precision_cost=1)
        walk = WalkForward(Examples(rows, FAMILIES), settings, fit_deployable)
        return remedied_model(walk, cutoff, groups)[0].to_json()

    assert model(rewritten) == model(rows)
    assert model(rows.assign(band=rows["band"].mask(is_regraded, "at_risk"))) != model(rows)


def test_a_remedy_raises_the_overlooked_group_and_leaves_the_rest_on_target(offline):
    simulated, groups = offline
    plain = fit_version(simulated, training_settings(), TODAY, groups, None)
    settings = training_settings(remedies=REMEDIES, max_precision_cost=0.3)
    remedied = fit_version(simulated, settings, TODAY, groups, None)

    before, after = recalls(plain, groups), recalls(remedied, groups)
    assert before["no"] - before["yes"] > 0.15
    assert after["no"] - after["yes"] < 0.05
    assert after["no"] > 0.78
    chosen = remedied.trials.query("outcome == 'chosen'")
    assert chosen["fold"].tolist() == ["2021", "2022", "2023", "deployed"]
    assert (chosen["precision_cost"] > 0).all()
    assert "first_generation" not in remedied.model.to_json()


def test_a_remedy_that_costs_too_much_is_recorded_and_not_used(offline):
    simulated, groups = offline
    settings = training_settings(remedies=REMEDIES, max_precision_cost=0.001)
    fit = fit_version(simulated, settings, TODAY, groups, None)
    assert set(fit.trials["remedy"]) == set(REMEDIES)
    assert "costs too much precision" in set(fit.trials["outcome"])
    assert not fit.chosen_remedies


def test_no_remedy_is_tried_for_groups_that_differ_only_by_chance(offline):
    simulated, groups = offline
    shuffled = groups.sample(frac=1, random_state=0, ignore_index=True)
    fit = fit_version(simulated, training_settings(remedies=REMEDIES), TODAY, shuffled, None)
    assert fit.trials.empty
