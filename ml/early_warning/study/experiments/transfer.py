"""Does a model from one programme work in another, with no student in common?"""

from dataclasses import replace

import pandas as pd

from early_warning.study.evidence import by_checkpoint, gains, listed
from early_warning.study.notebook import Notebook

SOURCES = 3
REFERENCE = "taught by every programme"


def run(notebook: Notebook) -> None:
    if len(notebook.overlaps) < 2:
        notebook.conclude("There is only one programme, so there is nowhere to transfer to.")
        return
    shared = notebook.variant(own_model_programmes=())
    reference = notebook.run(REFERENCE, shared)
    sources = _largest_programmes(reference)
    notebook.conclude(f"The largest programmes teach in turn: {listed(sources)}.")
    for source in sources:
        name = f"taught by {source}"
        variants = {
            REFERENCE: reference,
            name: notebook.run(name, replace(shared, taught_by=source)),
        }
        overall = notebook.compare(variants, reference=REFERENCE, shows_reference=False)
        each = notebook.compare(
            variants, reference=REFERENCE, by=["programme_id"], shows_reference=False
        )
        for checkpoint, rows in by_checkpoint(overall):
            targets = gains(each[each["checkpoint"] == checkpoint], by="programme_id")
            worse = [target for target, gain in targets.items() if gain.is_loss(len(targets))]
            notebook.conclude(
                f"Taught by {source} alone, AUC elsewhere is {rows['at_risk_auc'].item():.3f}:"
                f" {gains(rows)[name]} against the shared model. It is measurably worse in"
                f" {len(worse)} of {len(targets)} programmes.",
                checkpoint,
            )


def _largest_programmes(predictions: pd.DataFrame) -> list[str]:
    taught = predictions[predictions["part"] == "training"]
    first = taught[taught["scope"] == taught["scope"].min()]
    return [str(name) for name in first.groupby("programme_id").size().nlargest(SOURCES).index]
