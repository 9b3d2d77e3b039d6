"""Reads `students` so that names, contact details and free text never reach the warehouse."""

from typing import Any

import duckdb
import pyarrow as pa

from early_warning.files.headers import PROBLEM_COLUMNS
from early_warning.files.reader import read_input
from early_warning.files.sql import identifier
from early_warning.warehouse.project import load_macros


def read_students(settings: dict[str, Any]) -> pa.Table:
    with duckdb.connect() as connection, read_input("students", settings).sql_on(connection) as sql:
        connection.execute(f"create table students as {sql}")
        names = connection.table("students").columns
        attributes = [name for name in names if name not in ("student_id", *PROBLEM_COLUMNS)]
        groups = load_macros("dialects", "audit").ews_group_values(
            "students", "student_id", attributes
        )
        refused = connection.sql(f"select distinct attribute from ({groups}) where is_refused")
        # A value for each student is refused in staging too, which gives the warning.
        withheld = "'withheld ' || dense_rank() over (order by student_id)"
        values = {name: identifier(name) for name in names}
        values |= {name: f"{withheld} as {identifier(name)}" for (name,) in refused.fetchall()}
        return connection.sql(f"select {', '.join(values.values())} from students").to_arrow_table()
