"""The study's rules, on simulated examples whose right answers are known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from early_warning.errors import EarlyWarningError
from early_warning.model.learners import fit_deployable
from early_warning.model.spec import ModelSpec
from early_warning.study import bench as bench_module
from early_warning.study.bench import Variant
from early_warning.study.evidence import Gain
from early_warning.study.experiments import (
    families,
    features,
    imbalance,
    incumbent,
    overfitting,
    pooling,
)
from early_warning.study.learners import LIBRARIES
from early_warning.study.run import open_notebook
from early_warning.training.examples import Examples
from early_warning.training.fit import fit_versions
from early_warning.training.walk_forward import WalkForward
from early_warning.warehouse.project import load_macros
from support.examples import FAMILIES, TODAY, examples

NEWEST = "2022"


@pytest.fixture
def rows():
    given = examples(terms=3, students=1200).rows
    # Real keys are hashes, which say nothing about the term.
    keys = np.random.default_rng(3).permutation(len(given))
    return given.assign(
        student_key=keys,
        student_id=keys.astype(str),
        final_mark=np.nan,
        cumulative_gpa=given["grade"],
        gpa_trend=np.random.default_rng(1).normal(size=len(given)),
        vendor_band=None,
        is_finished=True,
        reporting_day="start",
    )


@pytest.fixture
def notebook_of(tmp_path):
    def make(rows, *, overlap=1.0, more_features=None, family="logistic_regression", **settings):
        settings = {
            **load_macros("settings").ews_defaults(),
            "model": {"family": family, "trees": 10},
            "export_dir": tmp_path,
            **settings,
        }
        campus = np.where(rows["student_key"] % 2, "north", "south")
        groups = rows[["student_id"]].assign(attribute="campus", group_value=campus)
        declared = {**FAMILIES, "cumulative_gpa": "history", **(more_features or {})}
        overlaps = dict.fromkeys(rows["programme_id"], overlap)
        return open_notebook(
            {"start": Examples(rows, declared)}, groups.drop_duplicates(), overlaps, settings
        )

    return make


def verdicts(notebook):
    return "\n".join(finding["verdict"] for finding in notebook.findings)


def judged(notebook, variant):
    return notebook.run("variant", variant).query("part == 'validation'")


def upside_down(rows, where):
    return rows.assign(
        band=rows["band"].mask(where, rows["band"].replace({"high": "at_risk", "at_risk": "high"}))
    )


def test_the_study_predicts_what_production_predicts(rows, notebook_of):
    notebook = notebook_of(rows, family="boosted_linear")
    bench = notebook.benches["start"]
    walk = WalkForward(bench.examples, bench.settings, fit_deployable)

    expected = pd.concat(walk.model(f.cutoff).predict(rows[f.holds(rows)]) for f in walk.folds)

    found = judged(notebook, notebook.variant())
    for column in ("p_at_risk", "predicted_band"):
        assert found[column].tolist() == expected[column].tolist()


def test_figures_match_scikit_learn_and_intervals_match_a_bootstrap(rows, notebook_of):
    notebook = notebook_of(rows)
    weak = notebook.variant(without_features=("engagement",))

    results = notebook.compare({"weak": weak, "full": notebook.variant()}, reference="weak")

    found = results.query("variant == 'full' and scope == 'newest'").iloc[0]
    full, other = (judged(notebook, v).query("fold == @NEWEST") for v in (notebook.variant(), weak))
    actual = full["actual_band"].to_numpy(str)

    def gains(sample):
        return [
            np.subtract(
                *(measure(truth[sample], own[column].to_numpy()[sample]) for own in (full, other))
            )
            for measure, truth, column in (
                (roc_auc_score, actual == "at_risk", "p_at_risk"),
                (balanced_accuracy_score, actual, "predicted_band"),
            )
        ]

    names = ["auc_difference", "balanced_accuracy_difference"]
    assert found[names].tolist() == pytest.approx(gains(slice(None)))
    samples = np.random.default_rng(0).integers(len(full), size=(150, len(full)))
    errors = [(found[f"{name}_high"] - found[name]) / 1.96 for name in names]
    assert errors == pytest.approx(np.std([gains(sample) for sample in samples], axis=0), rel=0.2)


def test_the_newest_fold_changes_no_choice(rows, notebook_of):
    is_law = rows["programme_id"] == "law"
    plain = notebook_of(rows)
    changed = notebook_of(upside_down(rows, is_law & (rows["term_id"] == NEWEST)))

    for notebook in (plain, changed):
        pooling.run(notebook)
        features.run(notebook)

    assert (changed.spec, changed.findings) == (plain.spec, plain.findings)
    newest = [
        each.results[0].query("scope == 'newest'")["at_risk_auc"] for each in (plain, changed)
    ]
    assert newest[0].min() > newest[1].max() + 0.2


def test_a_second_run_fits_nothing_until_the_data_or_settings_change(
    rows, notebook_of, monkeypatch, tmp_path
):
    first = notebook_of(rows)
    before = judged(first, first.variant())
    monkeypatch.setattr(bench_module, "learner", lambda *_: pytest.fail("It fitted again."))

    pd.testing.assert_frame_equal(judged(notebook_of(rows), first.variant()), before)

    for changed in (
        notebook_of(upside_down(rows, rows.index < 9)),
        notebook_of(rows, target_recall=0.7),
    ):
        assert not changed.benches["start"].is_cached(first.variant())
    (stored,) = tmp_path.rglob("*.parquet")
    assert not {"student_id", "student_key", "point_key"} & set(pd.read_parquet(stored))


def test_a_family_that_measurably_wins_is_chosen_and_a_missing_one_is_named(
    rows, notebook_of, monkeypatch
):
    is_lopsided = rows["grade"] * rows["effort"] < -0.3
    crossed = rows.assign(
        band=np.where(is_lopsided, "at_risk", rows["band"].replace("at_risk", "middle"))
    )
    monkeypatch.setattr(families, "OTHERS", ("lightgbm", "svm"))
    monkeypatch.setattr(families, "FAMILIES", ("logistic_regression", "histogram_boosting"))
    monkeypatch.setitem(families.ROW_LIMITS, "svm", 300)
    monkeypatch.setitem(LIBRARIES, "lightgbm", "a_library_that_is_absent")
    notebook = notebook_of(crossed)

    families.run(notebook)

    assert notebook.spec.family == "histogram_boosting"
    assert "Skipped lightgbm" in verdicts(notebook)
    assert "subsampled further: svm to 300" in verdicts(notebook)


def test_a_winner_that_cannot_be_deployed_is_named_and_not_chosen(rows, notebook_of, monkeypatch):
    ringed = rows.assign(band=np.where(rows["effort"].abs() > 1, "at_risk", "middle"))
    monkeypatch.setattr(families, "OTHERS", ("nearest_neighbours",))
    monkeypatch.setattr(families, "FAMILIES", ("logistic_regression",))
    notebook = notebook_of(ringed)

    families.run(notebook)

    assert notebook.spec.family == "logistic_regression"
    assert "nearest_neighbours cannot be deployed, but beats" in verdicts(notebook)


def test_memorising_is_told_from_change_between_terms(rows, notebook_of):
    steady = notebook_of(rows)
    shifted = notebook_of(upside_down(rows, rows["term_id"] > "2020"))

    for notebook in (steady, shifted):
        overfitting.run(notebook)

    steady, shifted = (
        each.results[0].query("scope == 'earlier'").set_index("variant")
        for each in (steady, shifted)
    )
    assert steady.loc["unregularised", "gap_from_memorising"] > 0.1
    assert abs(steady.loc["regularised", "gap_from_memorising"]) < 0.06
    assert abs(steady.loc["regularised", "gap_from_change"]) < 0.06
    assert shifted.loc["regularised", "gap_from_change"] > 0.3


def test_the_gate_sees_the_gap_of_a_model_that_memorises(rows, notebook_of):
    noise = rows.assign(band=np.random.default_rng(2).permutation(rows["band"]))
    bench = notebook_of(noise).benches["start"]
    settings = bench.walk(Variant(overfitting.unregularised(ModelSpec()).spec)).settings

    (fit,) = fit_versions([bench.examples], settings, TODAY, pd.DataFrame())

    chance, warns_above = 1 / 3, 0.05
    assert fit.fold_models["train_balanced_accuracy"].min() > chance + warns_above


def test_smote_is_skipped_aloud_without_its_library(rows, notebook_of, monkeypatch):
    monkeypatch.setitem(LIBRARIES, "smote_nc", "a_library_that_is_absent")
    notebook = notebook_of(rows)

    imbalance.run(notebook)

    assert "Skipped smote_nc" in verdicts(notebook)
    assert notebook.results[0]["variant"].nunique() == len(imbalance.WEIGHTS)


@pytest.mark.parametrize(
    ("tells_of", "min_group_outcomes", "is_kept"),
    [("everyone", 10_000, True), ("nobody", 10_000, False), ("the north", 30, False)],
)
def test_a_category_stays_if_it_adds_something_and_opens_no_gap(
    rows, notebook_of, tells_of, min_group_outcomes, is_kept
):
    is_late = {
        "everyone": rows["effort"] < -0.5,
        "nobody": rows["gpa_trend"] < -0.5,
        "the north": (rows["effort"] < -0.5) & (rows["student_key"] % 2 == 1),
    }[tells_of]
    notebook = notebook_of(
        rows.assign(effort=np.nan, **{"signal:route=late": np.where(is_late, 1, np.nan)}),
        more_features={"signal:route=late": "signals"},
        min_group_outcomes=min_group_outcomes,
    )

    features.run(notebook)

    assert notebook.spec.without_features == (() if is_kept else ("signal:route",))
    assert ("add AUC: signals" in verdicts(notebook)) == (tells_of != "nobody")
    assert "Empty or constant in every fold: all of engagement." in verdicts(notebook)


@pytest.mark.parametrize(
    ("own_model_gains", "overlap", "is_parted"),
    [
        (Gain(0.03, 0.005), 0.9, True),
        (Gain(0.03, 0.05), 0.9, False),
        (Gain(0.0, 0.05), 0.09, True),
        (Gain(0.0, 0.05), 0.1, False),
        (Gain(0.0, 0.002), 0.0, False),
    ],
)
def test_the_rule_for_a_model_of_ones_own(own_model_gains, overlap, is_parted):
    reason = pooling.reason_to_part({"law": own_model_gains}, "law", {"law": overlap})
    assert (reason is not None) == is_parted


def test_programmes_that_work_differently_are_parted(rows, notebook_of):
    notebook = notebook_of(upside_down(rows, rows["programme_id"] == "law"))
    pooling.run(notebook)
    assert notebook.spec.own_model_programmes == ("art", "law")


def test_unrelated_programmes_are_pooled_on_evidence_and_a_new_one_is_not_judged(rows, notebook_of):
    is_new = (rows["term_id"] > "2020") & (rows["student_key"] % 5 == 0)
    given = rows.assign(programme_id=rows["programme_id"].mask(is_new, "music"))
    notebook = notebook_of(given, overlap=0.0)

    pooling.run(notebook)

    assert notebook.pooled_programmes == ["art", "law"]
    assert "left pooled: music" in verdicts(notebook)


def test_transfer_learns_from_one_programme_and_judges_only_strangers(rows, notebook_of):
    keys = rows["student_key"] // 2
    rows = rows.assign(student_key=keys, student_id=keys.astype(str))
    notebook = notebook_of(rows)
    variant, bench = replace(notebook.variant(), taught_by="art"), notebook.benches["start"]

    students = set(judged(notebook, variant)["student_id"])

    assert students
    assert not students & set(rows.loc[rows["programme_id"] == "art", "student_id"])
    assert set(bench.walk(variant).training_rows(bench.folds[-1].cutoff)["programme_id"]) == {"art"}


def test_a_vendor_is_compared_on_its_own_rows_with_its_gap(rows, notebook_of):
    is_north = rows["student_key"] % 2 == 1
    answers = rows["band"].where(is_north, "middle").where(rows["programme_id"] == "art")
    notebook = notebook_of(rows.assign(vendor_band=answers), min_group_outcomes=30)

    incumbent.run(notebook)

    results = notebook.results[0].query("scope == 'newest'").set_index("variant")
    assert set(results["enrolments"]) == {answers[rows["term_id"] == NEWEST].count()}
    assert results.loc["vendor", "flag_rate"] == results.loc[incumbent.MATCHED, "flag_rate"]
    assert results.loc["vendor", ["widest_gap_group", "recall_gap"]].tolist() == [
        "campus = south",
        1,
    ]


def test_a_small_programme_has_no_row(rows, notebook_of):
    given = rows.assign(programme_id=rows["programme_id"].mask(rows.index < 30, "tiny"))
    notebook = notebook_of(given)

    results = notebook.compare({"all": notebook.variant()}, reference="all", by=["programme_id"])

    assert set(results["programme_id"]) == {"art", "law"}


def test_one_finished_term_is_refused_with_the_remedy(rows, notebook_of):
    with pytest.raises(EarlyWarningError, match="Add earlier terms"):
        notebook_of(rows[rows["term_id"] == "2020"])
