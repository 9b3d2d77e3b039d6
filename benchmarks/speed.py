"""Times builds against a baseline command on the same OULAD files, one after the other.

python benchmarks/speed.py OULAD_CSV_DIR --baseline "python notebook_baseline.py"
"""

import argparse
import shlex
import tempfile
from pathlib import Path

import duckdb
from measure import Measured, build, measure, slowest_models

# After the last results, so that all four terms are finished.
OULAD = {"source": "oulad", "as_of_date": "2015-08-01"}
# A night in the second half of the last term, when there are students to score.
NEW_DAY, NIGHT = "2015-02-15", "2015-02-16"


def first_build(data: Path, folder: Path) -> Measured:
    return build(folder, **OULAD, data_dir=str(data))


def nightly_build(oulad_database: Path, folder: Path) -> Measured:
    """The same data as `files`, built once, and again with one more day's activity file."""
    data = folder / "data"
    (data / "activity").mkdir(parents=True)
    settings = {"source": "files", "data_dir": str(data), "max_recall_gap": 1}
    with duckdb.connect(oulad_database, read_only=True) as oulad:

        def save(name: str, path: str, where: str = "true") -> None:
            columns = "columns(lambda name: name not like 'read_problem%')"
            rows = f"select {columns} from main_ews_internal.oulad_ews__{name} where {where}"
            oulad.sql(rows).write_csv(str(data / path))

        for name in ("terms", "enrolments", "students", "assessments", "submissions"):
            save(name, f"{name}.csv")
        save("activity", "activity/earlier.csv", f"occurred_at < '{NEW_DAY}'")
        save("activity", "../new_day.csv", f"occurred_at = '{NEW_DAY}'")
    build(folder, **settings, as_of_date=NEW_DAY)
    (folder / "new_day.csv").rename(data / "activity/new_day.csv")
    nightly = build(folder, **settings, as_of_date=NIGHT)
    if "Fitting" in nightly.output:
        raise SystemExit("The nightly build refitted, so its time is not a nightly one.")
    return nightly


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of OULAD's seven CSV files")
    parser.add_argument("--baseline", required=True, help="a command that takes that folder")
    options = parser.parse_args()
    data = options.data.resolve()
    if not (data / "studentVle.csv").is_file():
        parser.error(f"{data} has no studentVle.csv. Run make bench DATA=folder.")

    baseline = measure([*shlex.split(options.baseline), str(data)])
    if baseline.code:
        raise SystemExit(f"The baseline failed:\n{baseline.output}")
    print(f"baseline: {baseline}", flush=True)

    def compare(name: str, ours: Measured, folder: Path) -> None:
        speed, memory = baseline.seconds / ours.seconds, ours.gigabytes / baseline.gigabytes
        print(f"{name}: {ours}; {speed:.2f}x the baseline's speed, {memory:.2f}x its memory")
        print(f"  slowest: {slowest_models(folder)}", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        first, nightly = Path(scratch, "first"), Path(scratch, "nightly")
        compare("first build", first_build(data, first), first)
        compare("nightly build", nightly_build(first / "warehouse.duckdb", nightly), nightly)


if __name__ == "__main__":
    main()
