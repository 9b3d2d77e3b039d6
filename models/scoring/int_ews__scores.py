from typing import Any

from early_warning.scoring.score import score
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    return score(
        settings=read_settings(settings),
        scoring_rows=dbt.ref("int_ews__scoring_rows"),
        signals=dbt.ref("int_ews__scoring_signals"),
        models=dbt.ref("int_ews__serving_models"),
    )
