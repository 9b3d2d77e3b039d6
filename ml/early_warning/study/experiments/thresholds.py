"""What does overriding the likeliest band add, to a regularised model and to one that is not?"""

import numpy as np
import pandas as pd

from early_warning.study.bench import BANDS, Variant, with_bands
from early_warning.study.evidence import by_checkpoint, by_variant, gains
from early_warning.study.experiments.overfitting import unregularised
from early_warning.study.notebook import Notebook

OVERRIDES = (0.35, 0.2)


def run(notebook: Notebook) -> None:
    models = {
        "regularised": Variant(notebook.spec, holds_out=True),
        "unregularised": unregularised(notebook.spec),
    }
    for model, variant in models.items():
        rules = _rules(notebook.run(model, variant))
        named = {f"{model}, {rule}": predictions for rule, predictions in rules.items()}
        likeliest, *overrides = named
        for checkpoint, rows in by_checkpoint(notebook.compare(named, reference=likeliest)):
            gained, found = gains(rows, measure="balanced_accuracy_difference"), by_variant(rows)
            effects = [
                f" With {name.partition(', ')[2]}: recall {found[name]['at_risk_recall']:.2f},"
                f" balanced accuracy {gained[name]}."
                for name in overrides
            ]
            notebook.conclude(
                f"The {model} model's likeliest band has an at-risk recall of"
                f" {found[likeliest]['at_risk_recall']:.2f}.{''.join(effects)}",
                checkpoint,
            )


def _rules(predictions: pd.DataFrame) -> dict[str, pd.DataFrame]:
    likeliest = BANDS[predictions[[f"p_{band}" for band in BANDS]].to_numpy().argmax(axis=1)]
    overridden = {
        f"a flag from {threshold:.0%}": np.where(
            predictions["p_at_risk"] >= threshold, "at_risk", likeliest
        )
        for threshold in OVERRIDES
    }
    rules = {"likeliest band": likeliest, **overridden}
    return {rule: with_bands(predictions, bands) for rule, bands in rules.items()} | {
        "the published thresholds": predictions
    }
