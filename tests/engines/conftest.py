import os
import pickle
import secrets
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from engines.cluster import Cluster, free_port
from engines.history import History, awkward_university
from engines.warehouses import Postgres, Server, Spark
from support.data import DEMO_AS_OF, write_inputs
from support.needs import require
from support.warehouse import Warehouse


def postgres_programs():
    """Debian keeps the server's programs off the PATH, but its pg_config knows where."""
    folders = [os.environ["PATH"]]
    if shutil.which("pg_config"):
        asked = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True)
        folders.append(asked.stdout.strip())
    initdb = shutil.which("initdb", path=os.pathsep.join(folders))
    require(initdb, "The PostgreSQL server")
    return Path(initdb).resolve().parent


@pytest.fixture(scope="session")
def server():
    """A throwaway server. It sorts text as English does, unlike the other engines."""
    require(find_spec("psycopg2") and find_spec("dbt.adapters.postgres"), "dbt-postgres")
    programs = postgres_programs()
    server = Server(port=free_port(), password=secrets.token_hex())
    # PostgreSQL will not run as root, and no other user may enter pytest's own folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(server.password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata=data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        login = [f"--username={server.user}", "--pwfile=password", "--auth=scram-sha-256"]
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"]
        run("initdb", "--no-sync", *login, *locale)
        options = f"-h 127.0.0.1 -p {server.port} -k '' -c fsync=off"
        run("pg_ctl", "start", "--log=log", "-o", options)
        try:
            yield server
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(scope="session")
def settings(once):
    folder = once("engine_inputs", lambda folder: write_inputs(folder, awkward_university()))
    return {
        "source": "files",
        "data_dir": str(folder),
        "as_of_date": DEMO_AS_OF,
        **History.SETTINGS,
    }


@pytest.fixture(scope="session")
def duckdb(once, settings):
    """The answers that the other engines are held to. Every pytest worker shares them."""

    def play(folder):
        history = History(Warehouse(folder, settings))
        assert history.erased
        (folder / "history.pickle").write_bytes(pickle.dumps(history))

    return pickle.loads((once("engine_answers", play) / "history.pickle").read_bytes())


@pytest.fixture(scope="session")
def postgres(tmp_path_factory, settings, server):
    folder = tmp_path_factory.mktemp("postgres")
    return History(Postgres(folder, settings, server=server, name="root_project"))


@pytest.fixture(scope="session")
def spark(tmp_path_factory, settings):
    require(find_spec("pyspark") and find_spec("dbt.adapters.spark"), "dbt-spark with PySpark")
    require(shutil.which("java") or "JAVA_HOME" in os.environ, "Java")
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.start()
        yield History(Spark(tmp_path_factory.mktemp("spark"), settings, cluster=cluster))
