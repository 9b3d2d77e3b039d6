from typing import Any

from early_warning.training.backtest import backtest
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    return backtest(
        settings=read_settings(settings),
        rows=dbt.ref("int_ews__backtest_rows"),
        signals=dbt.ref("int_ews__backtest_signals"),
        fold_models=dbt.ref("int_ews__backtest_models"),
    )
