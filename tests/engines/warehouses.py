"""The test warehouse on PostgreSQL and on Spark. Each runs in a time zone far from UTC."""

from contextlib import closing, contextmanager
from dataclasses import dataclass
from decimal import Decimal

import pandas as pd

from support.warehouse import Warehouse

SCHEMA = "early_warning"
# On tables this small, compiling costs Spark more than it saves.
_QUICK_JVM = (
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.sql.adaptive.enabled=false "
    "-Dspark.sql.codegen.wholeStage=false -Dspark.sql.codegen.factoryMode=NO_CODEGEN"
)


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
    """A new database, built by a role that may only create schemas in it."""

    server: Server
    name: str

    def __post_init__(self):
        self.server.execute(f"create role {self.name} login password '{self.server.password}'")
        self.server.execute(f"create database {self.name}")
        self.server.execute(f"grant create on database {self.name} to {self.name}")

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


class Spark(Warehouse):
    """A local session. Every dbt command starts a new one on the same folder."""

    @property
    def environment(self):
        return {
            **super().environment,
            "DBT_TARGET": "spark",
            "EWS_SCHEMA": SCHEMA,
            "EWS_SPARK_DIR": str(self.folder / "spark folder"),
            "EWS_SPARK_MASTER": "local[1]",
            "EWS_SPARK_MEMORY": "2g",
            "EWS_SPARK_PARTITIONS": "1",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "JAVA_TOOL_OPTIONS": _QUICK_JVM,
            "TZ": "America/Los_Angeles",
        }

    def folder_of(self, name):
        return self.folder / "spark folder" / "tables" / f"{schema_of(name)}.db" / name

    def table(self, name):
        return pd.read_parquet(self.folder_of(name))
