"""The test warehouse on PostgreSQL and on Spark. Each runs in a time zone far from UTC."""

import os
from contextlib import closing, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from unittest import mock

import pandas as pd

from engines.cluster import Cluster
from support.warehouse import Warehouse

SCHEMA = "early_warning"
# Storage that only Hadoop can find, as s3a: and dbfs: are. It leads to a local folder.
LAKE = "viewfs:///lake"


def schema_of(name):
    return SCHEMA if name.startswith("ews__") else f"{SCHEMA}_ews_internal"


@dataclass(frozen=True)
class Server:
    """A PostgreSQL server on loopback, as its superuser."""

    port: int
    password: str
    user: str = "owner"

    def connect(self, database, **overrides):
        import psycopg2

        login = {"user": self.user, "password": self.password, **overrides}
        return closing(psycopg2.connect(host="127.0.0.1", port=self.port, dbname=database, **login))

    def execute(self, sql, database="postgres"):
        with self.connect(database) as connection, connection.cursor() as cursor:
            connection.autocommit = True
            cursor.execute(sql)


@dataclass(kw_only=True)
class Postgres(Warehouse):
    """A new database, built by a role that may only create schemas in it.

    It has no temporary tables, and the server ends a transaction that it leaves idle.
    """

    server: Server
    name: str

    def __post_init__(self):
        self.server.execute(f"create role {self.name} login password '{self.server.password}'")
        self.server.execute(f"create database {self.name}")
        self.server.execute(f"grant create on database {self.name} to {self.name}")
        self.server.execute(f"revoke temporary on database {self.name} from public")
        self.server.execute(
            f"alter role {self.name} set idle_in_transaction_session_timeout = 2000"
        )

    @property
    def environment(self):
        return {
            **super().environment,
            "DBT_TARGET": "postgres",
            "EWS_SCHEMA": SCHEMA,
            "PGHOST": "127.0.0.1",
            "PGPORT": str(self.server.port),
            "PGDATABASE": self.name,
            "PGUSER": self.name,
            "PGPASSWORD": self.server.password,
            "PGTZ": "Pacific/Auckland",
            "TZ": "America/Los_Angeles",
        }

    @contextmanager
    def cursor(self, user=None):
        with self.server.connect(self.name, user=user or self.name) as connection:
            connection.autocommit = True
            yield connection.cursor()

    def query(self, sql, user=None):
        with self.cursor(user) as cursor:
            cursor.execute(sql)
            names = [column.name for column in cursor.description or []]
            rows = cursor.fetchall() if names else []
        rows = [[float(v) if isinstance(v, Decimal) else v for v in row] for row in rows]
        return pd.DataFrame(rows, columns=names)

    def table(self, name):
        return self.query(f"select * from {schema_of(name)}.{name}")


@dataclass(kw_only=True)
class Spark(Warehouse):
    """A cluster. Each dbt command is an application on it, until `connect` is called."""

    cluster: Cluster
    remote: str | None = None

    @property
    def storage(self):
        return self.folder / "spark folder"

    @property
    def environment(self):
        own = {
            "DBT_TARGET": "spark",
            "EWS_SPARK_DIR": str(self.storage),
            "EWS_SPARK_MASTER": self.cluster.master,
            "EWS_SPARK_MEMORY": "2g",
            "EWS_SPARK_PARTITIONS": "1",
        }
        if self.remote:
            own = {"DBT_TARGET": "spark_connect", "SPARK_REMOTE": self.remote}
        return {**super().environment, **self.cluster.environment, "EWS_SCHEMA": SCHEMA, **own}

    def connect(self):
        """From now on, reach the same cluster and catalogue through Spark Connect."""
        catalogue = f"jdbc:derby:{self.storage}/catalogue;create=true"
        (self.folder / "lake").mkdir(exist_ok=True)
        settings = {
            "spark.sql.warehouse.dir": self.storage / "tables",
            "spark.hadoop.javax.jdo.option.ConnectionURL": catalogue,
            "spark.hadoop.fs.viewfs.mounttable.default.link./lake": (self.folder / "lake").as_uri(),
        }
        if not self.remote:
            self.remote = self.cluster.enter_context(self.cluster.connect_server(settings))
        return self

    @contextmanager
    def session(self):
        from pyspark.sql import SparkSession

        # Spark marks the whole process as one that uses Connect.
        with mock.patch.dict(os.environ):
            session = SparkSession.builder.remote(self.connect().remote).getOrCreate()
            try:
                yield session
            finally:
                session.stop()

    def folder_of(self, name):
        return self.storage / "tables" / f"{schema_of(name)}.db" / name

    def table(self, name):
        return pd.read_parquet(self.folder_of(name))
