"""How much capacity, and is the train/validation gap memorising or change between terms?"""

from dataclasses import replace
from itertools import product

from early_warning.model.spec import ModelSpec
from early_warning.study.bench import Variant
from early_warning.study.evidence import by_checkpoint, by_variant, earlier, gains, points
from early_warning.study.notebook import Notebook

AIM = 0.02


def run(notebook: Notebook) -> None:
    if notebook.spec.family == "logistic_regression":
        notebook.conclude("Logistic regression has no depth, leaf size or tree count to search.")
    else:
        _search(notebook)
    _split_the_gap(notebook)


def unregularised(spec: ModelSpec) -> Variant:
    """Trees grown until every leaf is pure, with students held out to show what that costs."""
    forest = replace(spec, family="extra_trees", trees=20, max_depth=64, min_leaf_size=1)
    return Variant(forest, holds_out=True)


def _search(notebook: Notebook) -> None:
    spec = notebook.spec
    grid = product(
        (max(spec.max_depth // 2, 1), min(spec.max_depth + 2, 64)),
        (max(spec.min_leaf_size // 3, 1), min(spec.min_leaf_size * 3, 100_000)),
        (max(spec.trees // 2, 1), min(spec.trees * 3 // 2, 2000)),
    )
    current = _name(spec)
    variants = {current: notebook.variant()}
    for depth, leaf, trees in grid:
        variant = notebook.variant(max_depth=depth, min_leaf_size=leaf, trees=trees)
        variants[_name(variant.spec)] = variant
    results = notebook.compare(variants, reference=current)
    if not (gained := gains(results)):
        return

    gaps = earlier(results).groupby("variant")["train_validation_gap"].mean()
    # More AUC may not be bought with a gap beyond the aim, and the aim may not cost AUC.
    is_over = gaps[current] > AIM
    acceptable = (
        name
        for name, gain in gained.items()
        if (gain.is_real(len(gained)) and gaps[name] <= max(AIM, gaps[current]))
        or (is_over and gaps[name] <= AIM and gain.is_no_worse() and not gain.is_loss())
    )
    chosen = next(acceptable, current)
    notebook.spec = variants[chosen].spec
    choice = (
        f"Keep {current}: no other capacity is measurably better within the gap."
        if chosen == current
        else f"Change to {chosen}: AUC moves by {gained[chosen]}."
    )
    notebook.conclude(
        f"{choice} Its train/validation gap is {points(gaps[chosen])}, which"
        f" {'meets' if gaps[chosen] <= AIM else 'misses'} the aim of {points(AIM)}."
    )


def _split_the_gap(notebook: Notebook) -> None:
    variants = {
        "regularised": Variant(notebook.spec, holds_out=True),
        "unregularised": unregularised(notebook.spec),
    }
    for checkpoint, rows in by_checkpoint(notebook.compare(variants, reference="regularised")):
        sentences = [
            f"The {name} model has an AUC of {row['at_risk_auc']:.3f} and a gap of"
            f" {points(row['train_validation_gap'])}: {points(row['gap_from_memorising'])} from"
            f" memorising and {points(row['gap_from_change'])} from change between terms."
            for name, row in by_variant(rows).items()
        ]
        notebook.conclude(" ".join(sentences), checkpoint)


def _name(spec: ModelSpec) -> str:
    return f"{spec.trees} trees of depth {spec.max_depth} with leaves of {spec.min_leaf_size}"
