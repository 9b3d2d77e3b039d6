from typing import Any

from early_warning.training.refit import refit
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    return refit(
        settings=read_settings(settings),
        training_rows=dbt.ref("int_ews__training_rows"),
        signals=dbt.ref("int_ews__training_signals"),
        groups=dbt.ref("int_ews__groups"),
        due_fits=dbt.ref("int_ews__due_fits"),
    )
