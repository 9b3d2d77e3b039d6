import duckdb
import pytest

from early_warning.files import read_file, read_input
from early_warning.warehouse.duckdb import store
from early_warning.warehouse.project import load_macros


def run(query):
    # As dbt stores it, from a fresh connection, in a time zone that is nobody's setting.
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'Pacific/Chatham'")
        store(connection, query, name="result", as_view=True)
        return connection.sql("from result").to_arrow_table().to_pylist()


class Folder:
    """A user's folder of exports."""

    def __init__(self, path):
        self.path = path
        path.mkdir()

    def save(self, name, content):
        path = self.path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def settings(self, **settings):
        layout = load_macros("inputs").ews_input_layout()
        return {"data_dir": str(self.path), "input_layout": layout, **settings}

    def read(self, name, *, skip=(), **settings):
        return run(read_input(name, self.settings(**settings), skip=skip))

    def problems(self, name, **settings):
        return [message(row) for row in self.read(name, **settings) if row["read_problem"]]

    def values(self, kind, cells, *, delimiter="\t", **settings):
        """What one column of these cells reads as: each value, or else its message."""
        lines = [f"n{delimiter}value", *(f"1{delimiter}{cell}" for cell in cells)]
        path = self.save("column.csv", "\n".join(lines))
        rows = run(read_file(path, {"value": kind}, **settings))
        return [message(row) if row["read_problem"] else row["value"] for row in rows]


def message(row):
    return f"{row['read_problem']} {row['read_problem_fix']}"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "O'Neill [exports]")


@pytest.fixture
def large(monkeypatch):
    """Every input counts as large."""
    monkeypatch.setattr("early_warning.files.reader.LARGE_BYTES", 0)
