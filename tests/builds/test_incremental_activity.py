"""Nightly builds sum only the activity files that changed, and lose nothing by it."""

import pandas as pd

from support.data import DEMO_AS_OF, university, write_inputs
from support.warehouse import Warehouse

FEATURES = ("--select", "+ews__features")


def test_a_nightly_build_gives_a_full_rebuilds_tables_and_leaves_unchanged_files_shut(tmp_path):
    inputs = university(intake=30)
    log = inputs.pop("activity").sample(frac=1, random_state=0)
    settings = {**write_inputs(tmp_path / "data", inputs), "as_of_date": DEMO_AS_OF}
    folder = tmp_path / "data" / "activity"
    folder.mkdir()
    # Shuffled, so that one student's day is spread over several files.
    kept, corrected, deleted, late = (log.iloc[start::4] for start in range(4))
    for name, rows in {"kept": kept, "corrected": corrected, "deleted": deleted}.items():
        rows.to_csv(folder / f"{name}.csv", index=False)
    nightly = Warehouse(tmp_path / "nightly", settings)
    nightly.build(*FEATURES)
    before = nightly.table("ews__features")

    corrected.iloc[100:].assign(events=3).to_csv(folder / "corrected.csv", index=False)
    (folder / "deleted.csv").unlink()
    late.drop(columns="seconds_spent").to_csv(folder / "late.csv", index=False)
    nightly.build(*FEATURES)
    rebuilt = Warehouse(tmp_path / "rebuilt", settings)
    rebuilt.build(*FEATURES)

    assert len(nightly.table("files_ews__activity")) == len(corrected) - 100 + len(late)
    assert not nightly.table("ews__features").equals(before)
    for table in ("ews__features", "ews__input_problems", "stg_ews__activity"):
        pd.testing.assert_frame_equal(nightly.table(table), rebuilt.table(table))

    nightly.build("--select", "+stg_ews__activity", checkpoints={"start": 0, "early": 24})
    assert nightly.table("files_ews__unchanged_activity").empty
    total = nightly.query("select sum(log_rows) as total from stg_ews__activity")["total"].item()
    assert total == len(kept) + len(corrected) - 100 + len(late)
