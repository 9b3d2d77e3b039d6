"""A copy of the example host project, on DuckDB."""

import shutil
import subprocess

import duckdb

from support.warehouse import DBT, REPOSITORY, Run


def new_host(folder):
    generated = shutil.ignore_patterns(
        "dbt_packages", "target", "logs", "university*", "*-lock.yml"
    )
    example = REPOSITORY / "examples" / "host_project"
    shutil.copytree(example, folder, ignore=generated, dirs_exist_ok=True)
    (folder / "dbt_packages").mkdir()
    (folder / "dbt_packages" / "early_warning").symlink_to(REPOSITORY)
    return folder


def dbt(host, *arguments):
    command = [DBT, *arguments, "--project-dir", host, "--profiles-dir", host]
    done = subprocess.run(command, cwd=host, capture_output=True, text=True)
    return Run(done.returncode, done.stdout + done.stderr)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def query(host, sql):
    with duckdb.connect(host / "university.duckdb", read_only=True) as connection:
        return connection.sql(sql).fetchall()
