"""Runs and times whole processes, for the benchmarks."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas as pd

REPOSITORY = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Measured:
    code: int
    output: str
    seconds: float
    cpu_seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU), {self.gigabytes:.2f} GB"


def measure(command: list[str], environment: dict[str, str] | None = None) -> Measured:
    started = time.perf_counter()
    process = subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    return Measured(
        code=os.waitstatus_to_exitcode(status),
        output=output,
        seconds=time.perf_counter() - started,
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        gigabytes=usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9,
    )


def build(folder: Path, select: str = "", **settings: object) -> Measured:
    """`dbt build` into folder/warehouse.duckdb. The gate may block, but every model has to run."""
    folder.mkdir(parents=True, exist_ok=True)
    variables = json.dumps({f"ews_{name}": value for name, value in settings.items()}, default=str)
    selection = ["--select", select, "--exclude-resource-type", "test"] if select else []
    built = measure(
        [str(Path(sys.executable).with_name("dbt")), "build", "--vars", variables, *selection],
        {
            **os.environ,
            "EWS_DATABASE": str(folder / "warehouse.duckdb"),
            "DBT_PROJECT_DIR": str(REPOSITORY),
            "DBT_PROFILES_DIR": str(REPOSITORY),
            "DBT_TARGET_PATH": str(folder / "target"),
            "DBT_LOG_PATH": str(folder / "logs"),
        },
    )
    if built.code and "Parquet copies are in" not in built.output:
        raise SystemExit(f"The build failed:\n{built.output}")
    return built


def opened(folder: Path) -> duckdb.DuckDBPyConnection:
    warehouse = duckdb.connect(folder / "warehouse.duckdb", read_only=True)
    warehouse.execute("set search_path = 'main,main_ews_internal'")
    return warehouse


def show(title: str, figures: pd.DataFrame, places: int = 3) -> None:
    print(f"\n{title}\n{figures.round(places).to_string(index=False)}\n", flush=True)


def slowest_models(folder: Path, count: int = 8) -> str:
    results = json.loads((folder / "target/run_results.json").read_text())["results"]
    results.sort(key=lambda result: -result["execution_time"])
    return ", ".join(
        f"{result['unique_id'].split('.')[2]} {result['execution_time']:.1f} s"
        for result in results[:count]
    )
