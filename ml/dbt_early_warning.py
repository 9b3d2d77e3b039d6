"""A dbt plugin that runs early-warning's Python models on PostgreSQL and Spark.

dbt imports every top-level module named `dbt_*`, in every project, so this one imports little and
passes on any model that is not ours. dbt calls its plugin interface experimental: all that depends
on it is in this file.
"""

import gc
import warnings
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache, partial, wraps
from importlib import import_module
from typing import Any

from dbt.adapters.base.impl import BaseAdapter
from dbt.adapters.contracts.connection import AdapterResponse, Connection
from dbt.adapters.factory import FACTORY
from dbt.plugins.manager import dbtPlugin
from dbt_common.exceptions import DbtRuntimeError

from early_warning.errors import EarlyWarningError

_ENGINES = ("postgres", "spark")
_submit_as_dbt_does = BaseAdapter.submit_python_job
_locks = ExitStack()


def submit_python_job(adapter: Any, parsed_model: dict[str, Any], compiled_code: str) -> Any:
    """Run the model in this process, and write its result to the draft that ews_python named."""
    if parsed_model["config"]["materialized"] != "ews_python" or adapter.type() not in _ENGINES:
        return _submit_as_dbt_does(adapter, parsed_model, compiled_code)

    engine = import_module(f"early_warning.warehouse.{adapter.type()}")
    connection = adapter.connections.get_thread_connection().handle
    script: dict[str, Any] = {}
    exec(compile(compiled_code, parsed_model["original_file_path"], "exec"), script)
    result = script["model"](script["dbtObj"](partial(engine.Table, connection)), None)
    engine.store(connection, result, **script["DRAFT"])
    return AdapterResponse(_message="OK")


def _without_tracebacks(submit: Callable[..., Any]) -> Callable[..., Any]:
    """Show a problem that the user can fix as its message alone. dbt-duckdb wraps it in its own."""

    @wraps(submit)
    def submit_plainly(*arguments: Any, **keywords: Any) -> Any:
        try:
            return submit(*arguments, **keywords)
        except Exception as error:
            for cause in (error, error.__context__):
                if isinstance(cause, EarlyWarningError):
                    raise DbtRuntimeError(str(cause)) from error
            raise

    return submit_plainly


def ews_lock(adapter: Any, schema: str) -> bool:
    """Keep other builds out of a PostgreSQL schema, or say that one is in it.

    A macro cannot, because dbt closes each connection after its model.
    """
    ews_unlock(adapter)
    connection = Connection(adapter.type(), "ews_lock", credentials=adapter.config.credentials)
    handle = _locks.enter_context(closing(adapter.connections.open(connection).handle))
    return bool(import_module("early_warning.warehouse.postgres").try_lock(handle, schema))


def ews_unlock(adapter: Any) -> None:
    _locks.close()


@cache
def _extend(adapter: Any) -> None:
    adapter.submit_python_job = _without_tracebacks(adapter.submit_python_job)
    adapter.ews_lock, adapter.ews_unlock = ews_lock, ews_unlock
    # Macros may call only what is listed here.
    adapter._available_ |= {"ews_lock", "ews_unlock"}


class EarlyWarning(dbtPlugin):
    def initialize(self) -> None:
        # dbt makes objects by the million, and looking them over for cycles is a fifth of its time.
        gc.set_threshold(200_000, 50, 100)
        BaseAdapter.submit_python_job = submit_python_job  # type: ignore[method-assign]
        # dbt-spark asks for Hive before every statement, and Spark Connect declines every time.
        warnings.filterwarnings("ignore", "Failed to set spark.sql.catalogImplementation")
        # dbt has loaded the profile's adapter by now.
        for plugin in FACTORY.plugins.values():
            _extend(plugin.adapter)


plugins = [EarlyWarning]
