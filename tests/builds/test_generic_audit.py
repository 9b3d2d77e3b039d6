"""The generic test, in a host project that has installed the package."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PREDICTIONS = """
select
    n as student,
    case when n % 2 = 0 then {% raw %}'O''Brien {{ x }}'{% endraw %} else 'other' end as campus,
    'Dropout' as result,
    n % 10 <> 0 and n % 10 <> 1 as fair,
    case when n % 10 = 0 then 0.1 else 0.9 end as unfair,
    case when n > 0 then true end as patchy,
    case when n % 10 = 0 then 10 else 90 end as points,
    false as nobody,
    true as everybody,
    case when n = 0 then 'Baha''i' else 'none' end as faith
from range(1000) as numbers (n)
"""
CASES = {
    "fair": {"flag": "fair", "student": "student"},
    "unfair": {"score": "unfair"},
    "tolerated": {"score": "unfair", "max_recall_gap": 0.2},
    "refused": {"flag": "fair", "groups": ["campus", "student"]},
    "unreadable": {"flag": "patchy"},
    "out_of_100": {"score": "points"},
    "nobody": {"flag": "nobody"},
    "everybody": {"flag": "everybody"},
    "nothing_judged": {"flag": "fair", "groups": ["faith"]},
}


def generic_test(name, arguments):
    arguments = {"outcome": "result", "positive": "Dropout", "groups": ["campus"], **arguments}
    return {"early_warning.ews_recall_gap": {"name": name, "arguments": arguments}}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    # Only the package's macros and generic tests: the harness needs none of its models.
    package = host / "dbt_packages/early_warning"
    (package / "tests").mkdir(parents=True)
    (package / "macros").symlink_to(ROOT / "macros")
    (package / "tests/generic").symlink_to(ROOT / "tests/dbt/generic")
    (host / "models").mkdir()
    (host / "models/predictions.sql").write_text(PREDICTIONS)
    tests = [generic_test(*case) for case in CASES.items()]
    output = {"type": "duckdb", "path": str(host / "host.duckdb")}
    for path, content in {
        package / "dbt_project.yml": {"name": "early_warning"},
        host / "dbt_project.yml": {"name": "host", "profile": "host"},
        host / "profiles.yml": {"host": {"target": "dev", "outputs": {"dev": output}}},
        host / "models/tests.yml": {"models": [{"name": "predictions", "data_tests": tests}]},
    }.items():
        path.write_text(json.dumps(content))
    dbt = [sys.executable, "-m", "dbt.cli.main", "build", "--no-send-anonymous-usage-stats"]
    run = subprocess.run([*dbt, "--profiles-dir", "."], cwd=host, capture_output=True, text=True)
    assert run.returncode == 1, run.stdout
    results = json.loads((host / "target/run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[2]: result["status"] for result in results}, run.stdout


def test_it_fails_on_a_gap_and_on_whatever_could_hide_one(build):
    statuses, log = build
    assert statuses == {
        "predictions": "success",
        "fair": "pass",
        "unfair": "fail",
        "tolerated": "pass",
        "refused": "fail",
        "unreadable": "fail",
        **dict.fromkeys(["out_of_100", "nobody", "everybody", "nothing_judged"], "fail"),
    }, log


def test_it_logs_each_finding_in_words(build):
    _, log = build
    assert "campus = O'Brien {{ x }}: 80.0% of at-risk students were flagged, against 100.0%" in log
    assert "student looks like a name, an id or free text" in log
    assert "patchy is unreadable in 1 of the rows" in log
    assert "faith has no group that could be judged" in log
    assert "faith = small groups: figures suppressed." in log
    assert "Baha" not in log
