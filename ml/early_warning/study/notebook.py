"""A study in progress: its benches, the settings chosen so far, and what it has found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from early_warning.model.spec import ModelSpec
from early_warning.study.bench import Bench, Variant
from early_warning.study.measures import Measurer

EVERY_CHECKPOINT = "all"


@dataclass(kw_only=True)
class Notebook:
    benches: dict[str, Bench]
    # The same models, judged at the checkpoints, where a vendor is compared.
    reporting_benches: list[Bench]
    measurer: Measurer
    min_cell_size: int
    overlaps: dict[str, float]
    # Each experiment starts from the choices of those before it.
    spec: ModelSpec
    pooled_programmes: list[str] = field(default_factory=list)
    experiment: str = "design"
    results: list[pd.DataFrame] = field(default_factory=list)
    findings: list[dict[str, str]] = field(default_factory=list)

    def variant(self, **changes: Any) -> Variant:
        return Variant(replace(self.spec, **changes))

    def run(self, name: str, variant: Variant) -> pd.DataFrame:
        """A variant's predictions as each model."""
        is_cached = all(bench.is_cached(variant) for bench in self.benches.values())
        print(f"  {name}{' (already fitted)' * is_cached}", flush=True)
        frames = [
            bench.predictions(variant).assign(checkpoint=checkpoint)
            for checkpoint, bench in self.benches.items()
        ]
        return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)

    def compare(
        self,
        variants: Mapping[str, Variant | pd.DataFrame],
        *,
        reference: str,
        by: Sequence[str] = (),
        shows_reference: bool = True,
    ) -> pd.DataFrame:
        """Measure each variant against one of them on the same rows, and keep the results."""
        predictions = {
            name: self.run(name, variant) if isinstance(variant, Variant) else variant
            for name, variant in variants.items()
        }
        results = pd.concat(
            self.measurer.measure(own, predictions[reference], by).assign(variant=name)
            for name, own in predictions.items()
            if shows_reference or name != reference
        )
        others = results["enrolments"] - results["at_risk_outcomes"]
        results = results[results["at_risk_outcomes"].clip(upper=others) >= self.min_cell_size]
        self.results.append(results.assign(experiment=self.experiment, reference=reference))
        return results

    def conclude(self, verdict: str, checkpoint: str = EVERY_CHECKPOINT) -> None:
        self.findings.append(
            {"experiment": self.experiment, "checkpoint": checkpoint, "verdict": verdict}
        )
