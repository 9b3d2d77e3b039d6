"""A model stored as plain data scores as the fitted one did, and explains itself exactly."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor

from early_warning.errors import EarlyWarningError
from early_warning.model.deployed import Model
from early_warning.model.ensembles import Boosting
from early_warning.model.learners import fit_deployable
from early_warning.model.spec import FAMILIES, ModelSpec
from early_warning.scoring.score import differences
from early_warning.training.walk_forward import WalkForward
from support.examples import DAYS, TODAY, examples, training_settings

SPECS = [
    *(ModelSpec(family=family, trees=8) for family in FAMILIES),
    ModelSpec(trees=8, knows_programme=True, own_model_programmes=("law",)),
]

# Stored in format 1. Every later release has to read it, so it is never edited.
FORMAT_1 = """{
    "risk": {"features": ["grade", "effort"], "pools": {"": [[0, 1], {
        "intercept": -1.0,
        "trees": [{"feature": [0, 0, 0], "threshold": [0.5, 0, 0],
                   "missing_goes_left": [true, false, false],
                   "left": [1, -1, -1], "right": [2, -1, -1], "value": [0.0, 1.0, -1.0]}],
        "terms": [{"feature": 1, "centre": 1.0, "reach": 9.0, "weight": -2.0,
                   "if_missing": 0.25}]}]}},
    "risk_calibration": {"lines": {"": [2.0, 0.5]}},
    "high": {"features": [], "pools": {"": [[], {"intercept": 0.0, "trees": [], "terms": []}]}},
    "high_calibration": {"lines": {"": [1.0, 0.0]}},
    "high_cutoff": 0.25, "levels": ["programme_id"], "shares": [[[], 0.3]]
}"""


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.family)
def test_a_stored_model_scores_alike_and_its_attributions_add_up(spec):
    walk = WalkForward(
        examples(terms=2, students=200, offline_share=0.2, days=DAYS),
        training_settings(model=spec),
        fit_deployable,
    )
    fitted = walk.model(TODAY)
    stored = Model.from_json(fitted.to_json())
    rows = examples(terms=1, students=500, offline_share=0.2, seed=1, days=(42,)).rows
    rows.loc[:20, ["grade", "programme_id"]] = [np.nan, "a new programme"]

    pd.testing.assert_frame_equal(stored.predict(rows), fitted.predict(rows), rtol=0, atol=1e-9)
    baselines, added = stored.explain(rows)
    assert np.allclose(baselines + added.sum(axis=1), fitted.risk_scores(rows), rtol=0, atol=1e-9)
    # The time of term is no reason: it adds the same for everyone whom one score covers.
    assert (added["term_elapsed"].groupby(stored.risk.pool_of(rows)).std() < 1e-12).all()
    assert np.allclose(differences(stored, rows).mean(), 0)
    assert added["effort"].corr(rows["effort"]) < -0.5


def test_a_model_in_format_1_still_gives_the_same_answers():
    rows = examples(terms=1, students=3).rows.assign(
        grade=[0.5, 0.75, np.nan], effort=[0, 1, np.nan]
    )
    answers = Model.from_json(FORMAT_1).predict(rows)
    assert answers["risk_score"].tolist() == [4.5, -3.5, 1.0]
    # The last is unflagged, but likelier to be at risk than to do well.
    assert answers["predicted_band"].tolist() == ["at_risk", "high", "middle"]


@pytest.mark.parametrize(
    "given",
    [
        {"depth": 3},
        {"trees": 0},
        {"trees": 1.5},
        {"knows_programme": "yes"},
        {"without_features": "x"},
    ],
)
def test_a_bad_model_setting_names_its_key(given):
    with pytest.raises(EarlyWarningError, match=next(iter(given))):
        ModelSpec.from_setting(given)


@pytest.mark.parametrize("change", ["moved", "reinterpreted"])
def test_trees_that_scikit_learn_now_keeps_differently_are_never_stored(change, monkeypatch):
    values = np.random.default_rng(0).normal(size=(300, 2))
    trees = HistGradientBoostingRegressor(max_iter=3).fit(values, values[:, 0])
    predictions = trees.predict(values)
    assert Boosting(trees, values).export().score(values) == pytest.approx(predictions)

    monkeypatch.setattr(trees, "predict", lambda _: predictions)
    if change == "moved":
        del trees._predictors
    else:
        trees._predictors[0][0].nodes["num_threshold"] += 1
    with pytest.raises(EarlyWarningError, match="cannot be stored faithfully"):
        Boosting(trees, values).export()
