from typing import Any

from early_warning.files import read_input
from early_warning.warehouse import FileQuery
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> FileQuery:
    settings = read_settings(dbt.ref("int_ews__settings"))
    return read_input("contacts", settings)
