"""A dbt plugin that runs early-warning's Python models on PostgreSQL and Spark.

dbt imports every top-level module named `dbt_*`, in every project, so this one imports little and
passes on any model that is not ours. dbt calls its plugin interface experimental: all that depends
on it is in this file.
"""

import gc
from functools import partial
from importlib import import_module
from typing import Any

from dbt.adapters.base.impl import BaseAdapter
from dbt.adapters.contracts.connection import AdapterResponse
from dbt.plugins.manager import dbtPlugin

_ENGINES = ("postgres", "spark")
_submit_as_dbt_does = BaseAdapter.submit_python_job


def submit_python_job(adapter: Any, parsed_model: dict[str, Any], compiled_code: str) -> Any:
    """Run the model in this process, and write its result to the draft that ews_python named."""
    if parsed_model["config"]["materialized"] != "ews_python" or adapter.type() not in _ENGINES:
        return _submit_as_dbt_does(adapter, parsed_model, compiled_code)

    engine = import_module(f"early_warning.warehouse.{adapter.type()}")
    connection = adapter.connections.get_thread_connection().handle
    script: dict[str, Any] = {}
    exec(compile(compiled_code, parsed_model["original_file_path"], "exec"), script)
    result = script["model"](script["dbtObj"](partial(engine.Table, connection)), None)
    engine.store(connection, result, name=script["DRAFT"])
    return AdapterResponse(_message="OK")


class EarlyWarning(dbtPlugin):
    def initialize(self) -> None:
        # dbt makes objects by the million, and looking them over for cycles is a fifth of its time.
        gc.set_threshold(200_000, 50, 100)
        BaseAdapter.submit_python_job = submit_python_job  # type: ignore[method-assign]


plugins = [EarlyWarning]
