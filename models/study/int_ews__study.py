from typing import Any

from early_warning.study.run import run_study
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    return run_study(
        settings=read_settings(settings),
        rows=dbt.ref("int_ews__study_rows"),
        signals=dbt.ref("int_ews__signal_features"),
        groups=dbt.ref("int_ews__groups"),
        overlaps=dbt.ref("ews__programme_overlap"),
    )
