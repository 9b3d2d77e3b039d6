"""Runs every experiment in turn, and writes the settings that they choose."""

import warnings
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import yaml
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from early_warning.errors import EarlyWarningError
from early_warning.model.spec import TrainingSettings
from early_warning.study.bench import Bench, Variant, sampled
from early_warning.study.evidence import by_variant, listed, points
from early_warning.study.experiments import (
    families,
    features,
    imbalance,
    incumbent,
    overfitting,
    pooling,
    thresholds,
    transfer,
)
from early_warning.study.measures import Measurer
from early_warning.study.notebook import Notebook
from early_warning.study.records import SETTINGS_FILE, STUDY_SCHEMA
from early_warning.training.examples import Examples, load_examples
from early_warning.warehouse.exports import export_folder, replacing
from early_warning.warehouse.tables import Relation, read, to_arrow

EXPERIMENTS = (families, overfitting, imbalance, thresholds, features, pooling, transfer, incumbent)
MODELS = ("start", "in_term")
CACHE = ".study_cache"


def run_study(
    *,
    settings: dict[str, Any],
    rows: Relation,
    signals: Relation,
    groups: Relation,
    overlaps: Relation,
) -> pa.Table:
    examples = load_examples(rows, signals, settings["features"])
    overlap = read(overlaps).set_index("programme_id")["overlap"].to_dict()
    notebook = study(examples, read(groups), {str(k): v for k, v in overlap.items()}, settings)
    findings = pd.DataFrame(notebook.findings)
    return to_arrow(
        [
            findings.assign(record="findings", place=findings.index + 1),
            *(results.assign(record="results") for results in notebook.results),
        ],
        STUDY_SCHEMA,
    )


def study(
    examples: dict[str, Examples],
    groups: pd.DataFrame,
    overlaps: dict[str, float],
    settings: dict[str, Any],
) -> Notebook:
    folder = export_folder(settings)
    notebook = open_notebook(examples, groups, overlaps, settings)
    given = notebook.variant()
    _describe(notebook, examples)
    with threadpool_limits(limits=1), warnings.catch_warnings():
        # The MLP's few passes over the rows are its regularisation.
        warnings.simplefilter("ignore", ConvergenceWarning)
        for number, experiment in enumerate(EXPERIMENTS, start=1):
            notebook.experiment = experiment.__name__.rpartition(".")[2]
            print(f"Experiment {number} of {len(EXPERIMENTS)}: {notebook.experiment}", flush=True)
            said = len(notebook.findings)
            experiment.run(notebook)
            if len(notebook.findings) == said:
                notebook.conclude("No verdict: too few outcomes before the newest fold.")
        notebook.experiment = "newest_fold"
        _report_newest(notebook, given)

    _write_settings(notebook, folder / SETTINGS_FILE)
    benches = [*notebook.benches.values(), *notebook.reporting_benches]
    used = {path for bench in benches for path in bench.files_used}
    for stale in set((folder / CACHE).iterdir()) - used:
        stale.unlink()
    return notebook


def open_notebook(
    examples: dict[str, Examples],
    groups: pd.DataFrame,
    overlaps: dict[str, float],
    settings: dict[str, Any],
) -> Notebook:
    training = TrainingSettings.from_settings(settings)
    rows_per_fold = settings["study_rows"]
    rows = min(rows_per_fold, training.max_training_rows)
    low, high = (100 * cutoff / settings["max_mark"] for cutoff in settings["band_cutoffs"])
    cache = export_folder(settings) / CACHE

    def bench(name: str, reported: pd.DataFrame | None = None) -> Bench:
        own, limited = (
            sampled(examples[name], rows_per_fold),
            replace(training, max_training_rows=rows),
        )
        return Bench(own, limited, cutoffs=(low, high), cache=cache, reported=reported)

    benches = {name: bench(name) for name in MODELS if name in examples and examples[name].folds()}
    if not benches:
        raise EarlyWarningError(
            "The study needs a finished term that began after another had finished. Add earlier"
            " terms to the inputs, or move ews_as_of_date later."
        )
    reporting = [benches["start"]] if "start" in benches else []
    if "in_term" in benches and "reported" in examples:
        reporting.append(bench("in_term", examples["reported"].rows))
    cache.mkdir(parents=True, exist_ok=True)
    smallest_group = max(settings["min_group_outcomes"], settings["min_cell_size"])
    return Notebook(
        benches=benches,
        reporting_benches=reporting,
        measurer=Measurer(groups, smallest_group=smallest_group),
        min_cell_size=settings["min_cell_size"],
        overlaps=overlaps,
        spec=training.model,
    )


def _describe(notebook: Notebook, examples: dict[str, Examples]) -> None:
    for checkpoint, bench in notebook.benches.items():
        whole, (*choosing, newest) = examples[checkpoint], bench.terms
        verdict = f"Folds that choose: {listed(choosing)}. Kept out of every choice: {newest}."
        limit, known = bench.settings.max_training_rows, whole.known_before(bench.folds[-1].cutoff)
        if known.sum() > limit:
            verdict += f" Training is subsampled to {limit:,} rows, by seeded lot."
        if left_out := len(whole.rows) - len(bench.examples.rows):
            verdict += f" The folds are subsampled too, leaving out {left_out:,} rows."
        notebook.conclude(verdict, checkpoint)


def _report_newest(notebook: Notebook, given: Variant) -> None:
    variants = {"current": given, "chosen": notebook.variant()}
    results = notebook.compare(variants, reference="current")
    for checkpoint, rows in results[results["scope"] == "newest"].groupby("checkpoint"):
        current, chosen = by_variant(rows).values()
        notebook.conclude(
            f"The chosen settings have an AUC of {chosen['at_risk_auc']:.3f}"
            f" ({chosen['at_risk_auc_low']:.3f} to {chosen['at_risk_auc_high']:.3f}), a balanced"
            f" accuracy of {chosen['balanced_accuracy']:.3f}, a recall of"
            f" {chosen['at_risk_recall']:.2f} and a gap of"
            f" {points(chosen['train_validation_gap'])}. The current settings have an AUC of"
            f" {current['at_risk_auc']:.3f}.",
            str(checkpoint),
        )


def _write_settings(notebook: Notebook, path: Path) -> None:
    chosen = {
        "ews_model": asdict(notebook.spec),
        "ews_pooled_programmes": notebook.pooled_programmes,
    }
    with replacing(path) as draft:
        draft.write_text(
            "# Chosen by the study. Review them, then add them to your settings. The next build\n"
            "# refits with them, and the new model has to pass the gate.\n"
            + yaml.safe_dump(chosen, sort_keys=False, allow_unicode=True),
            encoding="utf-8",
        )
