"""Replays OULAD's last term, and checks each week's short list against the real results.

python benchmarks/worklist.py OULAD_CSV_DIR
"""

import argparse
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
from measure import build, opened, show

STARTS_ON = date(2014, 10, 1)
WEEKS = (2, 5, 8, 12, 20, 30)
FIGURES = """
    select
        count(*) as listed,
        count(*) filter (priority = 'this_week') as this_week,
        avg((final_result in ('Fail', 'Withdrawn'))::int) filter (priority = 'this_week')
            as this_week_precision,
        avg((final_result in ('Fail', 'Withdrawn'))::int) as listed_precision,
        avg((reason like 'Nothing%')::int) as nothing_stands_out,
        (select count(*) from ews__alerts) as alerts
    from ews__worklist
    join oulad_ews__raw_student_info
        on student_id = id_student and module_id = code_module and term_id = code_presentation
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of OULAD's seven CSV files")
    data = parser.parse_args().data.resolve()
    weeks, alerts = [], set()
    with tempfile.TemporaryDirectory() as scratch:
        for week in WEEKS:
            day = STARTS_ON + timedelta(weeks=week)
            build(Path(scratch), source="oulad", data_dir=str(data), as_of_date=day)
            with opened(Path(scratch)) as warehouse:
                weeks.append(warehouse.sql(FIGURES).df().assign(week=week))
                alerts |= {*warehouse.sql("select message from ews__alerts").df()["message"]}
    show("2014J, with no adviser and no contact", pd.concat(weeks))
    print("Every alert:", *sorted(alerts), sep="\n- ")


if __name__ == "__main__":
    main()
