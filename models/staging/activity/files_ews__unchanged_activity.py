from typing import Any

import pyarrow as pa

from early_warning.files import fingerprints
from early_warning.warehouse.tables import read, read_settings


def model(dbt: Any, session: Any) -> pa.Table:
    settings = read_settings(dbt.ref("int_ews__settings"))
    summed = read(dbt.ref("int_ews__summed_files"))
    unchanged = set(summed["source_file"]) & set(fingerprints("activity", settings))
    return pa.table({"source_file": pa.array(sorted(unchanged), pa.string())})
