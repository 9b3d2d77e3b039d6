"""Everyday dbt commands leave production and the history as they were."""

import shutil

import pandas as pd
import pytest

from early_warning.cli.overrides_file import COLUMNS, append_overrides
from support.host import dbt, edit, new_host, query

SANDBOX = "    sandbox: {type: duckdb, path: university.duckdb, schema: sandbox, threads: 2}\n"
DEVELOPING = ("--target", "sandbox", "--state", "production")
QUICK = "vars:\n  ews_checkpoints: {start: 0}\n  ews_folds: 1\n  ews_max_recall_gap: 0.5\n"


@pytest.fixture
def host(once, tmp_path):
    """The example project, built in production, with a second target in the same file."""

    def build(folder):
        new_host(folder)
        edit(folder / "profiles.yml", "  outputs:\n", f"  outputs:\n{SANDBOX}")
        edit(folder / "dbt_project.yml", "vars:\n", QUICK)
        succeed(folder, "build", "--target-path", "production")

    return shutil.copytree(once("host", build), tmp_path / "host", symlinks=True)


def succeed(host, *arguments):
    run = dbt(host, *arguments)
    assert run.code == 0, run.output
    return run.output


def exports(host):
    return {path: path.stat().st_mtime_ns for path in (host / "university_exports").iterdir()}


def test_a_deferred_run_never_writes_productions_exports(host):
    before = exports(host)
    short_list = ("build", "--defer", *DEVELOPING, "--vars", "ews_worklist_capacity: 5")

    output = succeed(host, *short_list, "--select", "ews__predictions+")
    assert "wrote no files" in output
    assert "Parquet copies" not in output
    succeed(host, *short_list, "--select", "ews__worklist+", "int_ews__settings")

    assert exports(host) == before
    own = host / "university_exports_university.sandbox"
    assert len(pd.read_parquet(own / "ews__worklist.parquet")) == 5


def test_a_clone_carries_on_from_productions_history_and_leaves_it_alone(host):
    before = exports(host)
    history = "from {}.ews__prediction_history where as_of_date = '2026-11-02' order by all"
    stored = query(host, history.format("main"))

    succeed(host, "clone", *DEVELOPING)
    next_night = ("--target", "sandbox", "--vars", "ews_as_of_date: '2026-11-03'")
    output = succeed(host, "build", "--select", "package:early_warning", *next_night)

    assert "Fitting" not in output
    assert query(host, history.format("sandbox")) == stored != []
    assert query(host, "select count(*) from main.ews__prediction_history") == [(len(stored),)]
    assert query(host, "select count(*) from sandbox.ews__prediction_history") == [
        (2 * len(stored),)
    ]
    assert exports(host) == before


def test_history_that_is_a_view_is_not_emptied(approved):
    approved.execute("""
        alter table ews__prediction_history rename to elsewhere;
        create view ews__prediction_history as from elsewhere
    """)
    run = approved.dbt("run")
    assert run.code != 0
    assert "ews__prediction_history is a view" in run.output
    assert approved.table("ews__prediction_history").equals(approved.table("elsewhere"))


def test_a_dry_run_does_not_empty_what_is_published(approved):
    run = approved.dbt("run", "--empty", "--select", "ews__programme_overlap")
    assert run.code != 0
    assert "--empty would empty" in run.output
    assert len(approved.table("ews__programme_overlap"))


def test_the_example_seeds_take_a_first_override_and_a_decimal_mark(host):
    override = ["v1", "gender", "01", "Provost", "Tutors will call", "2027-06-30"]
    append_overrides(
        host / "seeds/fairness_overrides.csv", pd.DataFrame([override], columns=COLUMNS)
    )
    edit(host / "seeds/grades.csv", "HD,high,90", "HD,high,87.5")

    succeed(host, "build", "--select", "+stg_ews__fairness_overrides", "+stg_ews__grades")

    columns = ", ".join(f"cast({column} as text)" for column in COLUMNS)
    read = query(host, f"select {columns} from main_ews_internal.stg_ews__fairness_overrides")
    assert read == [tuple(override)]
    assert query(host, "select mark from main_ews_internal.stg_ews__grades where grade = 'hd'") == [
        (87.5,)
    ]


def test_a_retry_meets_the_guards_and_finishes_only_the_build_that_it_began(approved):
    shutil.rmtree(approved.exports)
    approved.exports.write_text("in the way")
    refusals = {
        "It must be a share from 0 to 1": {"max_recall_gap": 5},
        "is already built as of 2026-11-02": {"as_of_date": "2026-11-01"},
        "ews_as_of_date was 2026-11-02, and it is now 2026-11-03": {"as_of_date": "2026-11-03"},
    }
    assert approved.dbt("run", "--select", "int_ews__settings", "int_ews__exports+").code == 1
    approved.exports.unlink()
    for message, settings in refusals.items():
        run = approved.dbt("retry", **settings)
        assert run.code != 0
        assert message in run.output
        assert not approved.exports.exists()

    assert approved.dbt("retry").code == 0
    assert (approved.exports / "ews__worklist.parquet").is_file()
