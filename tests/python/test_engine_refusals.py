"""Which targets a build refuses, with stand-ins for adapters and servers that are not installed."""

import re
from types import SimpleNamespace

import jinja2
import pytest
from dbt_common.exceptions.macros import MacroReturn

from support.warehouse import REPOSITORY

SOURCE = (REPOSITORY / "macros" / "lifecycle" / "ews_engine_problems.sql").read_text()


def problems(kind, *, method="session", version="", remote=None):
    macros = {}

    def leave(value):
        raise MacroReturn(value)

    def dispatch(name, _):
        return macros.get(f"{kind}__{name}") or macros[f"default__{name}"]

    credentials = SimpleNamespace(method=SimpleNamespace(value=method), remote=remote)
    context = {
        "adapter": {"dispatch": dispatch, "ews_lock": True, "config": {"credentials": credentials}},
        "target": {"name": "prod", "type": kind},
        "run_query": lambda _: [[version]],
        "early_warning": macros,
        "modules": {"re": re},
        "return": leave,
    }
    module = jinja2.Environment().from_string(SOURCE, context).module
    macros.update(vars(module))
    with pytest.raises(MacroReturn) as returned:
        macros["ews_engine_problems"]()
    return " ".join(returned.value.value)


@pytest.mark.parametrize(
    ("kind", "details", "reason"),
    [
        ("snowflake", {}, "prod has type snowflake"),
        ("redshift", {"version": "15.1"}, "prod has type redshift"),
        ("databricks", {"version": "4.0.0 abc"}, "prod has type databricks"),
        ("spark", {"method": "thrift"}, "prod has method thrift"),
        ("spark", {"method": "odbc"}, "prod has method odbc"),
        ("spark", {"version": "3.5.6 abc"}, "This is Spark 3, and early-warning needs 4"),
        ("postgres", {"version": "13.9 (Debian)"}, "This is PostgreSQL 13"),
        ("duckdb", {"remote": {"port": 5433}}, "is a remote DuckDB"),
    ],
)
def test_a_target_that_cannot_work_is_refused_with_the_reason(kind, details, reason):
    assert reason in problems(kind, **details)


@pytest.mark.parametrize(
    ("kind", "version"), [("duckdb", ""), ("postgres", "18beta1"), ("spark", "4.0.0 abc")]
)
def test_one_that_can_is_not(kind, version):
    assert problems(kind, version=version) == ""
