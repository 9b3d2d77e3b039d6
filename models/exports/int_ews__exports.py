from typing import Any

from early_warning.warehouse.exports import export
from early_warning.warehouse.tables import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("int_ews__settings")
    return export(
        read_settings(settings),
        ews__accuracy_by_week=dbt.ref("ews__accuracy_by_week"),
        ews__alerts=dbt.ref("ews__alerts"),
        ews__backtest_predictions=dbt.ref("ews__backtest_predictions"),
        ews__blocked_models=dbt.ref("ews__blocked_models"),
        ews__contact_audit=dbt.ref("ews__contact_audit"),
        ews__contact_effect=dbt.ref("ews__contact_effect"),
        ews__current_features=dbt.ref("ews__current_features"),
        ews__deployments=dbt.ref("ews__deployments"),
        ews__drift=dbt.ref("ews__drift"),
        ews__drift_summary=dbt.ref("ews__drift_summary"),
        ews__fairness_audit=dbt.ref("ews__fairness_audit"),
        ews__features=dbt.ref("ews__features"),
        ews__gap_diagnosis=dbt.ref("ews__gap_diagnosis"),
        ews__gate_findings=dbt.ref("ews__gate_findings"),
        ews__input_problems=dbt.ref("ews__input_problems"),
        ews__list_accuracy=dbt.ref("ews__list_accuracy"),
        ews__live_fairness=dbt.ref("ews__live_fairness"),
        ews__live_metrics=dbt.ref("ews__live_metrics"),
        ews__model_curves=dbt.ref("ews__model_curves"),
        ews__model_metrics=dbt.ref("ews__model_metrics"),
        ews__model_versions=dbt.ref("ews__model_versions"),
        ews__module_outlook=dbt.ref("ews__module_outlook"),
        ews__persistence_audit=dbt.ref("ews__persistence_audit"),
        ews__prediction_history=dbt.ref("ews__prediction_history"),
        ews__prediction_reasons=dbt.ref("ews__prediction_reasons"),
        ews__prediction_summary=dbt.ref("ews__prediction_summary"),
        ews__predictions=dbt.ref("ews__predictions"),
        ews__programme_overlap=dbt.ref("ews__programme_overlap"),
        ews__remedies=dbt.ref("ews__remedies"),
        ews__small_cells=dbt.ref("ews__small_cells"),
        ews__vendor_comparison=dbt.ref("ews__vendor_comparison"),
        ews__widest_gaps=dbt.ref("ews__widest_gaps"),
        ews__worklist=dbt.ref("ews__worklist"),
    )
