"""What a model would have said in one fold, with what the gate needs to judge it."""

import numpy as np
import pandas as pd

from early_warning.model.deployed import Model
from early_warning.training.examples import Fold
from early_warning.training.walk_forward import WalkForward

SAMPLE_ROWS = 10_000


def predict_fold(walk: WalkForward, fold: Fold, model: Model) -> pd.DataFrame:
    """Flags set on the whole population, kept for those whose cohort has finished with a label."""
    population = walk.population(fold)
    sample = walk.training_rows(fold.cutoff).head(SAMPLE_ROWS)
    is_right = predict_sample(model, sample)["predicted_band"] == sample["band"]
    predictions = model.predict(population).assign(
        fold=fold.term_id,
        actual_band=population["band"],
        train_balanced_accuracy=is_right.groupby(sample["band"]).mean().mean(),
    )
    return predictions[population["band"].notna() & population["finished_on"].notna()]


def predict_sample(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    """Answers for rows of the training terms, with ties broken by lot.

    A model that has memorised its rows gives all who passed one score. Treating that tie alike
    would flag every one of them, and so hide the gap to new rows.
    """
    risk = model.risk_scores(rows) + rows["point_key"].to_numpy() % 1000 * 1e-12
    return model.decide(rows.assign(is_in_population=True), risk, model.chances_of_high(rows))


def family_contributions(walk: WalkForward, fold: Fold, model: Model) -> pd.DataFrame:
    """For a sample of the fold: what each family of features added, and how much of it was seen."""
    sample = walk.population(fold).head(SAMPLE_ROWS)
    _, added = model.explain(sample)
    columns: dict[str, pd.Series] = {}
    for family in dict.fromkeys(walk.examples.families.values()):
        names = [name for name, its in walk.examples.families.items() if its == family]
        # A flag that says "not observed" is always there, and is no observation.
        measures = sample[[name for name in names if not name.startswith("is_")]]
        if len((measures := measures.dropna(axis="columns", how="all")).columns):
            columns[f"{family}_observed"] = measures.notna().mean(axis="columns")
            columns[f"{family}_contribution"] = added.filter(items=names).sum(axis="columns")
    return pd.DataFrame(columns, index=sample.index, dtype=np.float64)
