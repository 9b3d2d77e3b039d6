"""A build that is killed leaves every table whole, and the next one recovers."""

import re
import subprocess

import pandas as pd

# Each build is killed as it starts on one of these. The fit gives a new version, which is promoted.
STAGES = (
    *("stg_ews__activity", "int_ews__backtest_scores", "stored_ews__versions"),
    *("ews__deployments", "ews__predictions", "int_ews__exports"),
)
TABLES = (
    *("ews__predictions", "ews__prediction_history", "ews__backtest_predictions"),
    *("ews__deployments", "ews__model_metrics", "ews__features", "ews__worklist"),
)
NEXT_NIGHT = {"as_of_date": "2026-11-03", "target_recall": 0.85}


def kill_at(warehouse, stage):
    with subprocess.Popen(
        warehouse.quick_command("build", **NEXT_NIGHT),
        env=warehouse.environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as build:
        assert any(re.search(rf"START .*\.{stage} ", line) for line in build.stdout)
        build.kill()


def test_killing_the_build_at_each_stage_loses_nothing(approved, tmp_path_factory):
    undisturbed = approved.copy(tmp_path_factory.mktemp("undisturbed"))
    undisturbed.build(**NEXT_NIGHT)
    states = {name: (approved.table(name), undisturbed.table(name)) for name in TABLES}
    assert undisturbed.serving() != approved.serving()

    for stage in STAGES:
        kill_at(approved, stage)
        for name, (old, new) in states.items():
            rows = approved.table(name)
            assert is_same(rows, old) or is_same(rows, new), f"{name}, killed at {stage}"
            exported = pd.read_parquet(approved.exports / f"{name}.parquet")
            assert len(exported) in (len(old), len(new))

    approved.build(**NEXT_NIGHT)
    for name, (_, new) in states.items():
        pd.testing.assert_frame_equal(approved.table(name), new)


def is_same(rows, other):
    decimals = dict.fromkeys(rows.select_dtypes(float), 9)
    return rows.round(decimals).equals(other.round(decimals))
