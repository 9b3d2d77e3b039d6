"""What does each family of features add, and should the candidates be admitted?"""

import numpy as np

from early_warning.model.features import SIGNAL, matrix, varies
from early_warning.study.bench import Bench, Variant
from early_warning.study.evidence import (
    by_checkpoint,
    by_variant,
    earlier,
    gains,
    listed,
    points,
    widest_gap,
)
from early_warning.study.notebook import Notebook

CURRENT = "current features"
# Columns of int_ews__study_rows that are not features yet.
CANDIDATES = ("gpa_trend",)
# A smaller move in the widest recall gap decides nothing.
NOTABLE_GAP = 0.01


def run(notebook: Notebook) -> None:
    _drop_each_family(notebook)
    for checkpoint, bench in notebook.benches.items():
        notebook.conclude(_idle_features(bench, notebook.variant()), checkpoint)
    _try_candidates(notebook)
    _try_categories(notebook)


def _drop_each_family(notebook: Notebook) -> None:
    left_out = notebook.spec.without_features
    families = {
        family
        for bench in notebook.benches.values()
        for name, family in bench.examples.families.items()
        if family not in left_out and bench.examples.rows[name].notna().any()
    }
    variants = {CURRENT: notebook.variant()} | {
        f"without {family}": notebook.variant(without_features=(*left_out, family))
        for family in sorted(families)
    }
    for checkpoint, rows in by_checkpoint(notebook.compare(variants, reference=CURRENT)):
        added = {
            name.removeprefix("without "): -gain
            for name, gain in reversed(gains(rows).items())
            if name != CURRENT
        }
        useful = [f"{name} {gain}" for name, gain in added.items() if gain.is_real()]
        harmful = [f"{name} {gain}" for name, gain in added.items() if gain.is_loss()]
        notebook.conclude(
            f"Families that measurably add AUC: {listed(useful)}."
            f" Families that measurably cost AUC: {listed(harmful)}.",
            checkpoint,
        )


def _idle_features(bench: Bench, variant: Variant) -> str:
    """Those that are empty or constant in a fold's training rows or in its population."""
    walk, families = bench.walk(variant), bench.examples.families
    names = np.array(list(families))
    folds_of: dict[str, set[str]] = {}
    for fold in bench.folds:
        parts = (walk.training_rows(fold.cutoff), bench.population(fold))
        is_used = np.all([varies(matrix(rows, list(families))) for rows in parts], axis=0)
        # A category's values are not named: a rare one could point to a student.
        idle = {name for name in names[~is_used].tolist() if "=" not in name}
        whole = set(families.values()) - {families[name] for name in names[is_used]}
        for name in {
            f"all of {families[name]}" if families[name] in whole else name for name in idle
        }:
            folds_of.setdefault(name, set()).add(fold.term_id)

    names_in: dict[str, list[str]] = {}
    for name, folds in sorted(folds_of.items()):
        where = "every fold" if len(folds) == len(bench.terms) else listed(sorted(folds))
        names_in.setdefault(where, []).append(name)
    sentences = [
        f"Empty or constant in {where}: {listed(idle)}." for where, idle in names_in.items()
    ]
    return " ".join(sentences) or "No feature is empty or constant in any fold."


def _try_candidates(notebook: Notebook) -> None:
    variants = {CURRENT: notebook.variant()} | {
        f"with {name}": Variant(notebook.spec, candidates=(name,)) for name in CANDIDATES
    }
    results = notebook.compare(variants, reference=CURRENT, shows_reference=False)
    for name, gain in gains(results).items():
        advice = "It is worth declaring as a feature" if gain.is_real() else "Leave it out"
        if gain.error == 0:
            advice = "No model could use it in these folds"
        notebook.conclude(
            f"The candidate {name.removeprefix('with ')} adds {gain} of AUC. {advice}."
        )


def _try_categories(notebook: Notebook) -> None:
    """Signals that are categories, such as a route of admission, have to earn their place."""
    categories = {
        name.partition("=")[0]
        for bench in notebook.benches.values()
        for name in bench.examples.families
        if name.startswith(SIGNAL) and "=" in name
    }
    if not categories:
        notebook.conclude("No admissions categories were tested: the signals input has none.")
        return
    others = set(notebook.spec.without_features) - categories
    variants = {
        "without categories": notebook.variant(without_features=tuple(sorted(others | categories))),
        "with categories": notebook.variant(without_features=tuple(sorted(others))),
    }
    results = notebook.compare(variants, reference="without categories")
    if not (gained := gains(results)):
        return
    for checkpoint, rows in by_checkpoint(results):
        without, given = by_variant(rows).values()
        notebook.conclude(
            f"The widest recall gap with the categories is {widest_gap(given)};"
            f" without them, {widest_gap(without)}.",
            checkpoint,
        )
    gain = gained["with categories"]
    gaps = earlier(results).groupby("variant")[["recall_gap", "recall_gap_low"]].max().fillna(0)
    widening = gaps["recall_gap"]["with categories"] - gaps["recall_gap"]["without categories"]
    opens_gap = widening > NOTABLE_GAP and gaps["recall_gap_low"]["with categories"] > 0
    narrows_gap = widening < -NOTABLE_GAP and gain.is_no_worse()
    is_admitted = (gain.is_real() and not opens_gap) or narrows_gap
    # Someone's decision to leave a signal out is not the study's to reverse.
    if not is_admitted:
        notebook.spec = variants["without categories"].spec
    notebook.conclude(
        f"The categories ({listed(sorted(name.removeprefix(SIGNAL) for name in categories))}) add"
        f" {gain} of AUC and move the widest recall gap by {points(widening)}."
        f" {'They earn their place' if is_admitted else 'Leave them out'}."
    )
