"""How does the model compare with a vendor's, on the same students at the same checkpoints?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from early_warning.study.bench import with_bands
from early_warning.study.evidence import Gain, Row, by_variant, widest_gap
from early_warning.study.notebook import Notebook

VENDOR, OURS, MATCHED = "vendor", "ours", "ours, flagging as many as the vendor"


def run(notebook: Notebook) -> None:
    for checkpoint, rows in _by_checkpoint(notebook):
        if rows.empty:
            notebook.conclude(
                "Nothing to compare: vendor_predictions has no usable row dated by this checkpoint"
                " for these students.",
                checkpoint,
            )
            continue
        results = notebook.compare(_variants(rows), reference=VENDOR)
        # Nothing is chosen here, so the newest fold can speak where it is all there is.
        for scope, found in list(results.groupby("scope"))[:1]:
            where = "the earlier folds" if scope == "earlier" else "the newest fold"
            notebook.conclude(_verdict(by_variant(found), where), checkpoint)


def _by_checkpoint(notebook: Notebook) -> Iterator[tuple[str, pd.DataFrame]]:
    """Our answers on each reporting day, where the vendor had one too."""
    for bench in notebook.reporting_benches:
        days = bench.examples.rows[["reporting_day", "vendor_band"]]
        rows = bench.predictions(notebook.variant()).query("part == 'validation'")
        for name, own in rows.join(days, on="example").groupby("reporting_day"):
            yield str(name), own[own["vendor_band"].notna()].assign(checkpoint=name)


def _variants(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """A flag is all the score that a vendor gives, so ours is cut to a flag of the same length."""
    vendor = with_bands(rows, rows["vendor_band"])
    places = rows.groupby("fold")["p_at_risk"].rank(ascending=False, method="first")
    is_flagged = places <= vendor.groupby("fold")["is_flagged"].transform("sum")
    unflagged = rows["predicted_band"].replace("at_risk", "middle")
    matched = with_bands(rows, np.where(is_flagged, "at_risk", unflagged))
    return {
        VENDOR: vendor.assign(p_at_risk=vendor["is_flagged"].astype(float)),
        MATCHED: matched.assign(p_at_risk=is_flagged.astype(float)),
        OURS: rows,
    }


def _verdict(rows: dict[str, Row], where: str) -> str:
    vendor, matched, ours = rows[VENDOR], rows[MATCHED], rows[OURS]
    gain = Gain(matched["auc_difference"], matched["auc_difference_error"])
    direction = "better" if gain.size > 0 else "worse"
    judgement = f"measurably {direction}" if gain.is_real() or gain.is_loss() else "within noise"
    return (
        f"On {vendor['enrolments']:,} enrolments in {where}, the vendor flags"
        f" {vendor['flag_rate']:.0%} and finds {vendor['at_risk_recall']:.0%} of those at risk."
        f" Flagging as many, ours finds {matched['at_risk_recall']:.0%}, which is {judgement}."
        f" As published, ours flags {ours['flag_rate']:.0%} and finds"
        f" {ours['at_risk_recall']:.0%}. The vendor's widest recall gap is {widest_gap(vendor)};"
        f" ours is {widest_gap(ours)}."
    )
