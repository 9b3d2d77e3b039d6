"""The settings that shape a model. Gate settings are not among them."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from early_warning.errors import EarlyWarningError

FAMILIES = (
    "boosted_linear",
    "histogram_boosting",
    "extra_trees",
    "random_forest",
    "blend",
    "logistic_regression",
)
_RANGES = {
    "trees": (1, 2000),
    "max_depth": (1, 64),
    "min_leaf_size": (1, 100_000),
    "learning_rate": (0.001, 1.0),
    "class_weighting": (0.0, 1.0),
}


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """The var `ews_model`, which the study can write."""

    family: str = "boosted_linear"
    trees: int = 60
    max_depth: int = 4
    min_leaf_size: int = 50
    learning_rate: float = 0.1
    # From 0, no weights, to 1, three classes of equal weight.
    class_weighting: float = 1.0
    without_features: tuple[str, ...] = ()
    knows_programme: bool = True
    own_model_programmes: tuple[str, ...] = ()

    @classmethod
    def from_setting(cls, given: dict[str, Any]) -> Self:
        defaults = asdict(cls())
        for name, value in given.items():
            if name not in defaults:
                raise EarlyWarningError(
                    f"ews_model has no key {name}. Its keys are {', '.join(defaults)}."
                )
            if expected := _unmet_expectation(name, value, defaults[name]):
                raise EarlyWarningError(f"ews_model: {name} is {value}. It must be {expected}.")
        values: dict[str, Any] = {
            name: tuple(sorted(value)) if isinstance(value, list) else type(defaults[name])(value)
            for name, value in given.items()
        }
        return cls(**values)


def _unmet_expectation(name: str, value: Any, default: object) -> str | None:
    if name in _RANGES:
        lowest, highest = _RANGES[name]
        is_valid = type(value) in (int, type(default)) and lowest <= value <= highest
        return None if is_valid else f"a number from {lowest} to {highest}"
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "true or false"
    if isinstance(default, tuple):
        is_valid = isinstance(value, list) and all(isinstance(item, str) for item in value)
        return None if is_valid else "a list of names, in quotes if they look like numbers"
    return None if value in FAMILIES else f"one of {', '.join(FAMILIES)}"


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    model: ModelSpec
    folds: int
    max_training_rows: int
    target_recall: float
    threshold_groups: tuple[str, ...]
    remedies: tuple[str, ...]
    remedy_trigger_gap: float
    max_precision_cost: float

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        return cls(
            model=ModelSpec.from_setting(settings["model"]),
            folds=settings["folds"],
            max_training_rows=settings["max_training_rows"],
            target_recall=settings["target_recall"],
            threshold_groups=tuple(settings["threshold_groups"]),
            remedies=tuple(settings["remedies"]),
            remedy_trigger_gap=float(settings["remedy_trigger_gap"]),
            max_precision_cost=float(settings["max_precision_cost"]),
        )
