"""How the build's time grows with checkpoints, terms, programmes and attributes.

python benchmarks/scaling.py OULAD_CSV_DIR TRANSCRIPTS_DIR
"""

import argparse
import tempfile
import time
from pathlib import Path

import duckdb
import pandas as pd
from measure import Measured, build

from early_warning.demo import simulate
from early_warning.scoring.score import score
from early_warning.warehouse.tables import read_settings

WEEKLY = {"start": 0, **{f"week_{week}": 7 * week for week in range(8, 19)}}


def compare(name: str, small: Measured, large: Measured) -> None:
    ratio = large.seconds / small.seconds
    print(f"{name}: {small.seconds:.1f} s, then {large.seconds:.1f} s: {ratio:.2f}x", flush=True)


def checkpoints_and_reasons(oulad: Path, scratch: Path) -> None:
    settings = {"source": "oulad", "data_dir": str(oulad), "max_recall_gap": 1}
    two = build(scratch / "two", **settings)
    compare(
        "2 checkpoints, then 12", two, build(scratch / "twelve", **settings, checkpoints=WEEKLY)
    )

    with duckdb.connect(scratch / "two/warehouse.duckdb", read_only=True) as warehouse:

        def table(name: str, rest: str = "") -> duckdb.DuckDBPyRelation:
            return warehouse.cursor().sql(f"from main_ews_internal.int_ews__{name} {rest}")

        started = time.perf_counter()
        scored = score(
            settings=read_settings(table("settings")),
            scoring_rows=table("scoring_rows", "cross join range(100) limit 100000"),
            signals=table("scoring_signals"),
            models=table("serving_models"),
        )
    print(f"scores and reasons for {len(scored):,} rows: {time.perf_counter() - started:.1f} s")


def build_files(folder: Path, inputs: dict[str, pd.DataFrame], **settings: object) -> Measured:
    folder.mkdir()
    for name, rows in inputs.items():
        rows.to_parquet(folder / f"{name}.parquet")
    return build(folder, source="files", data_dir=str(folder), **settings)


def programmes_and_attributes(scratch: Path) -> None:
    inputs = {name: rows.to_pandas() for name, rows in simulate(intake=300, seed=0).items()}
    enrolments, students = inputs["enrolments"], inputs["students"]
    split = enrolments.assign(
        programme_id=enrolments["programme_id"] + enrolments["student_id"].str[-1]
    )
    shuffled = {
        f"{name}_{seed}": students[name].sample(frac=1, random_state=seed).array
        for name in students.columns[1:]
        for seed in range(9)
    }
    usual = build_files(scratch / "usual", inputs, as_of_date="2026-11-02")
    for name, change in {
        "4 programmes, then 40": {"enrolments": split},
        "5 attributes, then 50": {"students": students.assign(**shuffled)},
    }.items():
        compare(name, usual, build_files(scratch / name, inputs | change, as_of_date="2026-11-02"))


def terms_and_training_rows(transcripts: Path, scratch: Path) -> None:
    inputs = {path.stem: pd.read_parquet(path) for path in transcripts.glob("*.parquet")}
    terms, enrolments = inputs["terms"].sort_values("starts_on"), inputs["enrolments"]
    newest = terms.tail(len(terms) // 10)
    few = {"terms": newest, "enrolments": enrolments[enrolments["term_id"].isin(newest["term_id"])]}
    settings = {"as_of_date": "2018-08-25", "checkpoints": {"start": 0}}
    compare(
        f"{len(newest)} terms, then {len(terms)}",
        build_files(scratch / "few", inputs | few, **settings),
        build_files(scratch / "capped", inputs, **settings),
    )
    build_files(scratch / "uncapped", inputs, **settings, max_training_rows=1_000_000)
    for name in ("capped", "uncapped"):
        metrics = pd.read_parquet(scratch / name / "warehouse_exports/ews__model_metrics.parquet")
        auc = metrics.set_index("fold")["at_risk_auc"]["pooled"]
        print(f"{name} training rows: pooled at-risk AUC {auc:.4f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oulad", type=Path)
    parser.add_argument("transcripts", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        checkpoints_and_reasons(options.oulad.resolve(), Path(folder))
        programmes_and_attributes(Path(folder))
        terms_and_training_rows(options.transcripts, Path(folder))
