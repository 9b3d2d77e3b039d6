"""What matters on PostgreSQL from the second night on, and in a zone with summer time."""

import json
import subprocess
import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from engines.history import assert_same
from engines.warehouses import Postgres
from support.data import DEMO_AS_OF, university, write_inputs
from support.warehouse import Warehouse

pytestmark = pytest.mark.engines

SUMS = ("--select", "+stg_ews__activity")


@pytest.fixture(scope="module")
def log():
    # Shuffled, so that one student's day is spread over several files.
    return university(intake=10)["activity"].sample(frac=1, random_state=0)


@pytest.fixture(scope="module")
def nightly(tmp_path_factory, server, log):
    folder = tmp_path_factory.mktemp("nights")
    settings = write_inputs(folder / "data", {"terms": university(intake=10)["terms"]})
    (folder / "data" / "activity").mkdir()
    for start, name in enumerate(["kept", "corrected", "deleted"]):
        log.iloc[start::4].to_csv(folder / "data" / "activity" / f"{name}.csv", index=False)
    nightly = Postgres(folder, {**settings, "as_of_date": DEMO_AS_OF}, server=server, name="nights")
    nightly.build(*SUMS)
    return nightly


def test_only_changed_activity_files_are_loaded_and_the_sums_are_a_rebuilds(nightly, log, tmp_path):
    files = nightly.folder / "data" / "activity"
    corrected, late = log.iloc[401::4].assign(events=3), log.iloc[3::4]
    corrected.to_csv(files / "corrected.csv", index=False)
    late.drop(columns="seconds_spent").to_csv(files / "late.csv", index=False)
    (files / "deleted.csv").unlink()

    nightly.build(*SUMS)
    rebuilt = Warehouse(tmp_path, nightly.settings)
    rebuilt.build(*SUMS)

    assert len(nightly.table("files_ews__activity")) == len(corrected) + len(late)
    assert_same(nightly.table("stg_ews__activity"), rebuilt.table("stg_ews__activity"))
    assert nightly.query(r"select * from pg_tables where tablename like '%\_\_draft'").empty


def test_a_second_build_is_refused_while_one_runs(nightly):
    first_model = ("run", "--select", "int_ews__settings")
    with nightly.cursor() as holder:
        # The first build will wait for this table.
        holder.execute("begin; set local idle_in_transaction_session_timeout = 0")
        holder.execute("lock early_warning_ews_internal.int_ews__settings")
        command = nightly.command(*first_model)
        first = subprocess.Popen(command, cwd=nightly.folder, env=nightly.environment)
        while nightly.query("select * from pg_locks where not granted").empty:
            assert first.poll() is None
            time.sleep(0.1)
        second = nightly.dbt(*first_model)

    assert first.wait() == 0
    assert second.code != 0
    assert "Another build is running in the schema early_warning" in second.output


def test_a_zone_that_is_also_an_abbreviation_keeps_its_summer_time(nightly):
    zones = ["CET", "EET", "MET", "WET", "EST", "MST", "HST", "UTC", "Asia/Kolkata", "Etc/GMT+5"]
    cases = [(zone, datetime(2026, month, 1, tzinfo=UTC)) for zone in zones for month in (1, 7)]
    columns = [
        f"""{{{{ ews_local_time("timestamptz '{at}'", 'timestamp with time zone', '{zone}') }}}}"""
        f" as clock_{number}"
        for number, (zone, at) in enumerate(cases)
    ]

    run = nightly.dbt("show", "-q", "--output=json", "--inline", f"select {', '.join(columns)}")

    clocks = [at.astimezone(ZoneInfo(zone)).replace(tzinfo=None).isoformat() for zone, at in cases]
    assert list(json.loads(run.output)["show"][0].values()) == clocks
