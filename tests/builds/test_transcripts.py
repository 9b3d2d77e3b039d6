"""Thirty years of real transcripts, with no learning platform at all."""

from support.data import SHARED, needs_real_data
from support.warehouse import Warehouse


@needs_real_data
def test_history_alone_gives_predictions_at_the_start_of_the_last_term(tmp_path):
    settings = {"source": "files", "data_dir": SHARED / "data/transcripts", "max_recall_gap": 1}
    warehouse = Warehouse(tmp_path, {**settings, "as_of_date": "2018-08-25"})

    output = warehouse.build().output

    predictions = warehouse.table("ews__predictions")
    last_term = warehouse.query("from stg_ews__enrolments where starts_on = '2018-08-25'")
    assert sorted(predictions["student_id"]) == sorted(last_term["student_id"])
    assert set(predictions["checkpoint"]) == {"start"}
    assert set(predictions["engagement_status"]) == {"not_observed"}
    assert "disability, first_generation" in warehouse.alerts("audit")
    assert "Published" in output
    pooled = warehouse.query("from ews__model_metrics where fold = 'pooled'")
    assert (pooled["at_risk_auc"] > 0.78).all()
