"""Do class weights or synthetic rows help with the smaller bands?"""

from early_warning.study.bench import Variant
from early_warning.study.evidence import by_checkpoint, gains, listed
from early_warning.study.learners import is_installed
from early_warning.study.notebook import Notebook

WEIGHTS = (0.0, 0.33, 0.67, 1.0)


def run(notebook: Notebook) -> None:
    current = notebook.spec.class_weighting
    variants = {
        _name(weight): notebook.variant(class_weighting=weight)
        for weight in sorted({*WEIGHTS, current})
    }
    if is_installed("smote_nc"):
        variants["smote_nc"] = Variant(variants[_name(0)].spec, "smote_nc")
    else:
        notebook.conclude("Skipped smote_nc: install early-warning's study extra.")

    for checkpoint, rows in by_checkpoint(notebook.compare(variants, reference=_name(current))):
        gained = gains(rows, measure="balanced_accuracy_difference")
        better = [name for name, gain in gained.items() if gain.is_real(len(gained))]
        worse = [name for name, gain in gained.items() if gain.is_loss(len(gained))]
        smote = f"; SMOTE-NC by {gained['smote_nc']}" if "smote_nc" in gained else ""
        notebook.conclude(
            f"Against {_name(current)}, dropping the weights moves balanced accuracy by"
            f" {gained[_name(0)]}{smote}. Measurably better: {listed(better)}."
            f" Measurably worse: {listed(worse)}.",
            checkpoint,
        )


def _name(weight: float) -> str:
    return f"class_weighting {weight:g}"
