from typing import Any

from early_warning.demo import demo_input
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    return demo_input("contacts", read_settings(settings))
