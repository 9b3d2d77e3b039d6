"""A small study from end to end, and the builds that must leave it alone."""

import json

import pandas as pd
import pytest
import yaml

from early_warning.model.spec import FAMILIES
from early_warning.study.experiments.families import BASELINES, OTHERS
from support.warehouse import Warehouse

SMALL = {
    "source": "demo",
    "demo_students": 40,
    "folds": 2,
    "study_rows": 1000,
    "model": {"trees": 6},
}


def test_the_study_runs_only_when_asked_and_its_settings_refit_the_model(tmp_path):
    for library in ("lightgbm", "xgboost", "catboost", "imblearn"):
        pytest.importorskip(library, reason="the study extra is not installed")
    warehouse = Warehouse(tmp_path, SMALL)

    output = warehouse.build("--selector", "study").output

    assert "Experiment 8 of 8" in output
    findings = warehouse.table("ews__study_findings")
    assert list(findings["experiment"].unique()) == [
        *("design", "families", "overfitting", "imbalance", "thresholds", "features", "pooling"),
        *("transfer", "incumbent", "newest_fold"),
    ]
    assert findings["verdict"].str.contains("subsampled to 1,000 rows").any()
    vendor = findings[findings["verdict"].str.contains("the vendor flags")]
    assert vendor["checkpoint"].tolist() == ["mid"]
    exported = pd.read_parquet(warehouse.exports / "ews__study_findings.parquet")
    assert exported["verdict"].tolist() == findings["verdict"].tolist()

    results = warehouse.table("ews__study_results")
    grain = ["experiment", "checkpoint", "scope", "programme_id", "variant", "reference"]
    assert not results.duplicated(grain).any()
    assert results["at_risk_outcomes"].min() >= 10
    compared = results.query("experiment == 'families' and scope == 'earlier'").set_index("variant")
    assert set(compared["checkpoint"]) == {"start", "in_term"}
    compared = compared[compared["checkpoint"] == "in_term"]
    assert set(compared.index) == {*FAMILIES, *OTHERS, *BASELINES}
    assert compared["train_validation_gap"].notna().all()
    assert (compared.drop(index=list(BASELINES))["at_risk_auc_low"] > 0.5).all()
    assert compared.loc["majority_class", "balanced_accuracy"] == pytest.approx(1 / 3)
    assert "smote_nc" in set(results["variant"])

    # --exclude sets the default selector aside, as installing the project as a package does.
    chosen = yaml.safe_load((warehouse.exports / "study_settings.yml").read_text())
    settings = {name.removeprefix("ews_"): value for name, value in chosen.items()}
    output = warehouse.dbt("run", "--exclude", "package:none", **settings).output

    assert "Completed successfully" in output
    assert "Experiment" not in output
    pd.testing.assert_frame_equal(warehouse.table("ews__study_findings"), findings)
    identity = json.loads(warehouse.of_model("stored_ews__versions")["identity_json"].item())
    assert identity["training_settings"]["model"] == chosen["ews_model"]
