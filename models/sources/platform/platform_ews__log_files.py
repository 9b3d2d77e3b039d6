from typing import Any

from early_warning.files.platforms import read_log
from early_warning.warehouse import FileQuery
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> FileQuery:
    return read_log(read_settings(dbt.ref("int_ews__settings")))
