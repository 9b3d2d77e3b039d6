"""Runs the `ews_audit` macro without dbt."""

from typing import Any

import duckdb
import pandas as pd

from early_warning.errors import EarlyWarningError
from early_warning.warehouse.project import load_macros


def audit_relation(
    connection: duckdb.DuckDBPyConnection,
    relation: str,
    *,
    min_cell_size: int = 10,
    **arguments: Any,
) -> pd.DataFrame:
    """The rows of `ews_audit`, which takes the `arguments`, with `is_suppressed` added."""
    macros = load_macros("dialects", "audit")
    audit = connection.execute(f"""
        with audit as ({macros.ews_audit(relation, min_cell_size=min_cell_size, **arguments)})
        {macros.ews_suppressed_cells("audit", min_cell_size=min_cell_size)}
        order by attribute, group_value
    """).df()
    problems = audit.loc[audit["status"].isin(["invalid", "refused"]), "message"]
    if not problems.empty:
        raise EarlyWarningError("\n".join(problems))
    return audit
