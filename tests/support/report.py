"""Puts a copy of a build's exports into other states, and reads the report on them."""

import json
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
from bs4 import BeautifulSoup

from early_warning.report import write_report

HOSTILE = """</svg>学 <img src=//a.invalid/x>"' {{ 7*7 }} &amp; $\\x$"""
BY_VERSION = (
    *("model_versions", "deployments", "model_metrics", "fairness_audit", "model_curves"),
    *("widest_gaps", "remedies", "persistence_audit", "accuracy_by_week"),
)


def text(element):
    return " ".join(element.get_text().split())


@dataclass
class EditedExports:
    folder: Path

    def path(self, table):
        return self.folder / f"ews__{table}.parquet"

    def query(self, table, sql):
        with duckdb.connect() as connection:
            connection.register("original", pq.ParquetFile(self.path(table)).read())
            connection.execute("create table t as from original")
            return connection.sql(sql).to_arrow_table()

    def edit(self, table, sql):
        """Change a table, which the statement calls `t`."""
        pq.write_table(self.query(table, f"{sql}; from t"), self.path(table))

    def set(self, **settings):
        path = self.folder / "build.json"
        path.write_text(json.dumps({**json.loads(path.read_text()), **settings}))

    def alert(self, topic, message):
        self.edit("alerts", f"insert into t (topic, message) values ('{topic}', $q${message}$q$)")

    def add_older_version(self, checkpoint, name="older"):
        """A retired copy of a model's version."""
        for table in BY_VERSION:
            self.edit(
                table,
                f"insert into t select * replace ('{name}' as model_version) from t "
                f"where checkpoint = '{checkpoint}'",
            )
        self.change_version(f"model_version = '{name}'", "is_candidate = false, is_serving = false")

    def change_version(self, where, changes):
        self.edit("model_versions", f"update t set {changes} where {where}")

    def block(self, checkpoint):
        candidate = f"checkpoint = '{checkpoint}' and model_version like 'v%'"
        self.change_version(candidate, "decision = 'blocked', is_serving = false")
        self.edit(
            "fairness_audit",
            "update t set status = 'fail', recall_gap = 0.09, gap_low = 0.06, gap_high = 0.12 "
            f"where {candidate} and attribute = 'first_generation' and group_value = 'yes'",
        )
        (version,) = self.query("model_versions", f"from t where {candidate}")["model_version"]
        self.edit(
            "gate_findings",
            f"insert into t (model_version, message, is_overridden) values ('{version}', "
            "'first_generation = yes: a gap of 9.0 points. [recent]', false)",
        )

    def enlarge(self):
        """Fourteen checkpoints, fifty programmes, forty more groups, and awkward names."""
        for table in ("model_metrics", "fairness_audit"):
            self.edit(
                table,
                "insert into t select t.* replace ('week_' || n as checkpoint) "
                "from t, range(1, 13) as r(n) where checkpoint = 'mid'",
            )
        self.add_older_version("start")
        self.add_older_version("in_term", "oldest")
        self.change_version("true", "is_serving = not is_candidate")
        self.edit(
            "drift",
            "insert into t select t.* replace (repeat('Programme', 8) || n as subject, "
            "true as is_drifting) from (from t where measure = 'expected_at_risk' limit 1) as t, "
            "range(50) as r(n)",
        )
        self.edit(
            "fairness_audit",
            "insert into t select t.* replace ('nationality' as attribute, "
            "repeat('Country', 12) || n as group_value, 99 as enrolments) "
            "from t, range(40) as r(n) where attribute = 'gender' and group_value = 'male'",
        )
        for table in ("fairness_audit", "widest_gaps", "persistence_audit", "remedies"):
            self.edit(table, f"update t set group_value = $q${HOSTILE}$q$ where group_value = 'no'")
        self.alert("audit", f"{HOSTILE} `{HOSTILE}`")

    def write(self):
        output = self.folder.parent / "report.html"
        write_report(self.folder, output)
        return output

    def page(self):
        return BeautifulSoup(self.write().read_text(encoding="utf-8"), "html.parser")
