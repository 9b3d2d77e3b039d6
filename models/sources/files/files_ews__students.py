from typing import Any

from early_warning.files.students import read_students
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = read_settings(dbt.ref("int_ews__settings"))
    return read_students(settings)
