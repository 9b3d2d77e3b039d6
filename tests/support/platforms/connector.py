"""Runs a connector's models on a few rows in plain DuckDB, in milliseconds and without dbt.

Only the edges are stood in for: the platform's tables and the registry's inputs are the rows given.
"""

from functools import cache
from types import SimpleNamespace

import duckdb
import jinja2
import pandas as pd

from early_warning.files.platforms.tables import SQL_TYPES
from early_warning.warehouse.project import _return, _returning
from support.warehouse import REPOSITORY

ZONE = "America/New_York"
MODELS = {path.stem: path for path in (REPOSITORY / "models").rglob("*.sql")}
FOLDERS = ["dialects", "platforms", "inputs", "settings", "features", "sources", "history"]
NAMES = {}
JINJA = jinja2.Environment(extensions=["jinja2.ext.do"])


def unix(local_time):
    return int(pd.Timestamp(local_time, tz=ZONE).timestamp())


def utc(local_time):
    return str(pd.Timestamp(local_time, tz=ZONE).tz_convert(None))


@cache
def _macros():
    macros = SimpleNamespace()

    def dispatch(name, _package):
        return getattr(macros, f"duckdb__{name}", None) or getattr(macros, f"default__{name}")

    def late(name):
        return lambda *arguments, **keywords: NAMES[name](*arguments, **keywords)

    sources = [p.read_text() for f in FOLDERS for p in (REPOSITORY / "macros" / f).glob("*.sql")]
    names = [m.name for text in sources for m in JINJA.parse(text).find_all(jinja2.nodes.Macro)]
    JINJA.globals |= {name: late(name) for name in [*names, "ref", "var"]}
    JINJA.globals |= {"return": _return, "early_warning": macros, "execute": True}
    JINJA.globals |= {"adapter": SimpleNamespace(dispatch=dispatch), "project_name": ""}
    JINJA.globals |= {"config": lambda **_: "", "is_incremental": lambda: False}
    vars(macros).update({name: late(name) for name in names})
    return {
        name: _returning(macro)
        for text in sources
        for name, macro in vars(JINJA.from_string(text).module).items()
        if isinstance(macro, jinja2.runtime.Macro)
    }


@cache
def _compiled(model, platform, has_registry):
    """A model's SQL, and the models that it refs."""
    parents = []

    def ref(name):
        parents.append(name)
        return name

    def given(name):
        return f"select * from input_{name}"

    settings = {"ews_platform": platform, "ews_time_zone": ZONE, "ews_as_of_date": "2026-11-02"}
    NAMES.update(_macros(), ref=ref, var=settings.get, ews_stop_above_limits=lambda _: "")
    NAMES.update(
        ews_platform_table=lambda name: f"select * from {platform}_{name}",
        ews_source_input=given,
        ews_input=lambda name: (
            given(name)
            if has_registry or name not in ("terms", "enrolments")
            else f"select * from {ref(f'platform_ews__{name}')}"
        ),
    )
    return JINJA.from_string(MODELS[model].read_text()).render(), parents


class Connector:
    """Give it rows with `add`, by the maker's table names or our inputs', and ask for a model."""

    def __init__(self, platform):
        self.platform, self.rows = platform, {}

    def add(self, table, /, **row):
        self.rows.setdefault(table, []).append(row)
        return row

    def __call__(self, model, columns="*", where="true"):
        macros, built = _macros(), set()
        NAMES.update(macros)
        tables = {
            f"{self.platform}_{name}": (name, table["types"])
            for name, table in macros["ews_platform_layout"](self.platform).items()
        }
        # Canvas's own tables share some names with the inputs, which therefore come with a prefix.
        for name in ("terms", "enrolments", "courses", "student_aliases", "signals"):
            tables[f"input_{name}"] = (f"our_{name}", macros["ews_input_types"](name))

        def build(name):
            if name not in built:
                built.add(name)
                sql, parents = _compiled(name, self.platform, "our_enrolments" in self.rows)
                for parent in parents:
                    build(parent)
                connection.execute(f"create table {name} as {sql}")

        with duckdb.connect(config={"threads": 1}) as connection:
            for table, (name, types) in tables.items():
                types = types | {f"read_problem{end}": "text" for end in ("", "_column", "_fix")}
                typed = ", ".join(f'"{column}" {SQL_TYPES[kind]}' for column, kind in types.items())
                connection.execute(f"create table {table} ({typed})")
                for row in self.rows.get(name, []):
                    assert row.keys() <= types.keys(), row
                    values = ", ".join(
                        "null" if row.get(c) is None else _text(row[c]) for c in types
                    )
                    connection.execute(f"insert into {table} values ({values})")
            build(model)
            found = connection.sql(f"select {columns} from {model} where {where} order by all")
            rows = [tuple(map(_plain, row)) for row in found.fetchall()]
        return [row[0] if len(row) == 1 else row for row in rows]


def _text(value):
    return "'" + str(value).replace("'", "''") + "'"


def _plain(value):
    if isinstance(value, float):
        return round(value, 6)
    return str(value).removesuffix(":00") if hasattr(value, "isoformat") else value
