"""Runs dbt as a user would, in a folder of its own, and reads what it built."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

import duckdb
import pandas as pd

from support import quick_dbt

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(quick_dbt.PRELOADED)
REPOSITORY = Path(__file__).resolve().parents[2]
DBT = str(Path(sys.executable).with_name("dbt"))


@dataclass(frozen=True)
class Run:
    code: int
    output: str


@dataclass
class Warehouse:
    """A DuckDB file, and the settings that every build of it uses, without their `ews_` prefix."""

    folder: Path
    settings: dict = field(default_factory=dict)
    # The `once` fixture, while tests run. With it, plain builds on DuckDB share a parsed project.
    once: ClassVar = None

    @property
    def database(self):
        return self.folder / "warehouse.duckdb"

    @property
    def exports(self):
        return self.folder / "warehouse_exports"

    @property
    def environment(self):
        return {
            **os.environ,
            "EWS_DATABASE": str(self.database),
            "DBT_PROJECT_DIR": str(REPOSITORY),
            "DBT_PROFILES_DIR": str(REPOSITORY),
            "DBT_TARGET_PATH": str(self.folder / "target"),
            "DBT_LOG_PATH": str(self.folder / "logs"),
            "DBT_USE_COLORS": "false",
        }

    def command(self, *arguments, **settings):
        variables = {f"ews_{name}": value for name, value in {**self.settings, **settings}.items()}
        return [DBT, *arguments, "--vars", json.dumps(variables, default=str)]

    def dbt(self, *arguments, parses=False, **settings):
        is_plain = self.once and type(self) is Warehouse and arguments[0] in ("build", "run")
        if not is_plain or parses:
            return self._run(self.command(*arguments, **settings))
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("r") as output:
            process = FORKS.Process(
                target=quick_dbt.run_forked,
                args=[self.quick_command(*arguments, **settings)[2:]],
                kwargs={
                    "folder": self.folder,
                    "environment": self.environment,
                    "output": output.name,
                },
            )
            process.start()
            process.join()
            return Run(process.exitcode, output.read())

    def quick_command(self, *arguments, **settings):
        given = {**self.settings, **settings}
        manifest = self._manifest(given.get("source", "demo"), given.get("platform"))
        command = self.command(*arguments, **settings)[1:]
        return [sys.executable, quick_dbt.__file__, manifest, *command]

    def _manifest(self, source, platform):
        def parse(folder):
            assert (
                Warehouse(folder, {"source": source, "platform": platform}).dbt("parse").code == 0
            )

        folder = Warehouse.once(f"parsed_{source}_{platform}", parse)
        return folder / "target" / "partial_parse.msgpack"

    def ews(self, *arguments):
        return self._run([sys.executable, "-m", "early_warning", *self.command(*arguments)[1:]])

    def _run(self, command):
        self.folder.mkdir(parents=True, exist_ok=True)
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return Run(done.returncode, done.stdout)

    def build(self, *arguments, **settings):
        """A `dbt build` that has to succeed."""
        run = self.dbt("build", *arguments, **settings)
        assert run.code == 0, run.output
        return run

    def query(self, sql):
        with duckdb.connect(self.database, read_only=True) as connection:
            connection.execute("set search_path = 'main,main_ews_internal'")
            return connection.sql(sql).df()

    def execute(self, sql):
        with duckdb.connect(self.database) as connection:
            connection.execute(f"set search_path = 'main,main_ews_internal'; {sql}")

    def table(self, name):
        return self.query(f"select * from {name} order by all")

    def copy(self, folder):
        """The same history in another folder, for a test that will change it."""
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return Warehouse(folder, dict(self.settings))

    def edit_input(self, name, change):
        """Replace one Parquet input with what `change` makes of it."""
        path = Path(self.settings["data_dir"]) / f"{name}.parquet"
        change(pd.read_parquet(path)).to_parquet(path, index=False)

    def serving(self):
        """The version that the predictions came from, or None if there are none."""
        versions = self.query("select distinct model_version from ews__predictions")
        return versions["model_version"].item() if len(versions) else None

    def alerts(self, topic):
        messages = self.query(f"select message from ews__alerts where topic = '{topic}'")
        return "\n".join(messages["message"])

    def of_model(self, table, name="in_term"):
        """A table's rows about one of the two models."""
        versions = f"select model_version from ews__model_versions where checkpoint = '{name}'"
        return self.query(f"from {table} where model_version in ({versions}) order by all")
