"""PostgreSQL forms the same groups as DuckDB, and has the same doubts."""

import duckdb
import pytest

from early_warning.warehouse.project import load_macros

pytestmark = pytest.mark.engines

PREDICTIONS = """(
    select
        n % 3 = 0 as outcome,
        n % 3 > 0 as flag,
        18 + n % 40 as age,
        n / 8.0 as distance,
        (array['Yes', 'Y', '1.0', 'no', '0'])[1 + n % 5] as carer,
        (array['a;b', 'B, A', 'a', null])[1 + n % 4] as answers,
        case when n < 5 then 'rare' end as faith,
        case when n = 1 then 'In hospital' end as notes
    from generate_series(1, 2000) as numbers (n)
) as predictions"""


def test_groups_and_doubts(server):
    groups = ["age", "distance", "carer", "answers", "faith", "notes"]
    audit = load_macros("dialects", "audit").ews_audit(PREDICTIONS, "outcome", groups, flag="flag")
    sql = f"select attribute, group_value, members, status, message from ({audit}) as audit"
    with server.connect("postgres") as connection, connection.cursor() as cursor:
        cursor.execute(sql)
        rows = set(cursor.fetchall())

    assert rows == set(duckdb.sql(sql).fetchall())
    assert {row[3] for row in rows} == {"pass", "too_small", "unjudged", "refused"}
