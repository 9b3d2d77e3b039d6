"""A fold learns nothing from its own future, and one model serves every day of term."""

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from early_warning.model.learners import fit_deployable
from early_warning.training.examples import Examples
from early_warning.training.remedy import remedied_model
from early_warning.training.walk_forward import WalkForward
from support.examples import DAYS, FAMILIES, TODAY, examples, offline_groups, training_settings


def test_later_labels_and_later_regrades_do_not_change_a_folds_model():
    simulated = examples(students=2000, offline_share=0.2)
    groups = offline_groups(simulated)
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
        settings = training_settings(remedies=("joint",), max_precision_cost=1)
        walk = WalkForward(Examples(rows, FAMILIES), settings, fit_deployable)
        return remedied_model(walk, cutoff, groups)[0].to_json()

    assert model(rewritten) == model(rows)
    assert model(rows.assign(band=rows["band"].mask(is_regraded, "at_risk"))) != model(rows)


def test_a_term_has_a_second_fold_from_the_day_after_an_earlier_one_finished():
    rows = examples(terms=3, students=10, days=DAYS).rows
    rows.loc[rows["term_id"] == "2020", "finished_on"] = pd.Timestamp("2021-01-20")
    rows.loc[rows["term_id"] == "2021", "finished_on"] = pd.Timestamp("2022-02-01")
    folds = Examples(rows, FAMILIES).folds()
    assert [(fold.term_id, sorted({*rows["term_day"][fold.holds(rows)]})) for fold in folds] == [
        ("2021", [30, 55, 90]),
        ("2022", [5, 15, 30]),
        ("2022", [55, 90]),
    ]
    assert folds[-1].cutoff == pd.Timestamp("2022-02-02")


def test_one_model_is_calibrated_on_target_and_as_good_as_a_days_own_on_days_it_never_saw():
    def model(days):
        walk = WalkForward(examples(students=3000, days=days), training_settings(), fit_deployable)
        return walk.model(TODAY)

    all_term = model(DAYS)
    for day in (1, 42, 99):
        rows = examples(terms=1, students=8000, seed=1, days=(day,)).rows
        answers, is_at_risk = all_term.predict(rows), rows["band"] == "at_risk"
        own_auc = roc_auc_score(is_at_risk, model((day,)).risk_scores(rows))
        errors = (answers["p_at_risk"] - is_at_risk).groupby(np.floor(10 * answers["p_at_risk"]))

        assert roc_auc_score(is_at_risk, answers["p_at_risk"]) > own_auc - 0.007
        assert errors.sum().abs().sum() / len(rows) < 0.05
        assert 0.72 < answers["is_flagged"][is_at_risk].mean() < 0.88
        high = answers[answers["predicted_band"] == "high"]
        assert len(high)
        assert (high["p_high"] >= high["p_at_risk"]).all()
