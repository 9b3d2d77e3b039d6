from typing import Any

from early_warning.study.records import publish
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    study = dbt.ref("int_ews__study")
    return publish("findings", study, read_settings(settings))
