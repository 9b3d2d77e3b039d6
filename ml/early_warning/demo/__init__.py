"""A simulated university. No row describes a real person."""

from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa

from early_warning.demo import catalogue, platform, registry
from early_warning.demo.advising import with_advising
from early_warning.demo.untidy import untidy

_SIMULATING = Lock()


def demo_input(name: str, settings: dict[str, Any]) -> pa.Table:
    """One input of the university. dbt asks for several at once; it is simulated only once."""
    with _SIMULATING:
        return as_recorded(intake=settings["demo_students"], seed=settings["demo_seed"])[name]


@lru_cache(maxsize=1)
def as_recorded(*, intake: int, seed: int) -> dict[str, pa.Table]:
    """The simulation with advisers and a registry's untidiness, each from its own random stream."""
    advised = with_advising(simulate(intake=intake, seed=seed), np.random.default_rng([seed, 2]))
    return untidy(advised, np.random.default_rng([seed, 1]))


@lru_cache(maxsize=1)
def simulate(*, intake: int, seed: int) -> dict[str, pa.Table]:
    """Every input, to the end of the last term: it is the as-of date that hides the future."""
    random = np.random.default_rng(seed)
    modules = catalogue.modules(random)
    students = registry.students(random, intake=intake)
    enrolments, persistence = registry.careers(random, students, modules)
    assessments = catalogue.assessments(modules)
    submissions = platform.submissions(random, enrolments, assessments)
    frames = {
        "terms": catalogue.TERMS,
        "students": students[registry.STUDENT_COLUMNS],
        "enrolments": enrolments[registry.ENROLMENT_COLUMNS],
        "persistence": persistence,
        "signals": registry.admissions(random, students),
        "vendor_predictions": registry.vendor_predictions(random, enrolments),
        "assessments": assessments.drop(columns="due_day"),
        "submissions": submissions.drop(columns=["enrolment", "day"]),
    }
    tables = {
        name: pa.Table.from_pandas(frame, preserve_index=False) for name, frame in frames.items()
    }
    return {**tables, "activity": platform.activity(random, enrolments, submissions)}
