"""One history of builds, played on each engine, and how two engines' tables are compared."""

import json
import math
import shutil
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from typing import ClassVar

import pandas as pd
import pyarrow as pa

from early_warning.demo import as_recorded
from engines.warehouses import Spark, schema_of
from support.warehouse import REPOSITORY, Run

AWKWARD = 'O\'Neil "é" \\n \\ 5%s ${x}; -- `y`, :z {{ 1 }}'
EVERY_TYPE = pa.table(
    {
        AWKWARD: [AWKWARD, "", "a\r\n\\.\nb", "\\.", None],
        "number": [0.1 + 0.2, 5e-324, -math.inf, 1e308, None],
        "key": [2**60 + 1, -1, 0, 1, None],
        "flag": [True, False, True, False, None],
        "day": [date(1999, 12, 31)] * 4 + [None],
        "clock": [datetime(2026, 9, 27, 2, 30, 0, 1)] * 4 + [None],
        "instant": [datetime(2026, 9, 27, 2, 30, tzinfo=UTC)] * 4 + [None],
    }
)
PUBLISHED = sorted(path.stem for path in REPOSITORY.glob("models/**/ews__*.sql"))
COMPARED = [*PUBLISHED, "stored_ews__nominations", "stg_ews__submissions", "stg_ews__activity"]


def awkward_university():
    """The untidy university, with awkward text in ids, values and a column's name."""
    inputs = {name: table.to_pandas() for name, table in as_recorded(intake=60, seed=0).items()}
    # Spark is slow at any size, and three finished terms are enough to compare.
    for name, frame in inputs.items():
        for column in {"term_id", "assessment_id"}.intersection(frame):
            frame = frame[~frame[column].str.contains("202[234]-", na=False)]
        inputs[name] = frame.reset_index(drop=True)
    # The demo gives a score's code as it is read. A user has it in the score's own column.
    work = inputs["submissions"]
    work["score"] = work.pop("score_code").fillna(work["score"].map(str, na_action="ignore"))
    enrolments = inputs["enrolments"]
    student = enrolments.query("term_id == '2026-spring' and final_mark > 0").iloc[0]["student_id"]
    renamed = {"student_id": {student: AWKWARD}, "programme_id": {"business": AWKWARD}}
    inputs = {name: frame.replace(renamed) for name, frame in inputs.items()}
    students = inputs["students"].replace({"gender": {"female": AWKWARD}})
    return {**inputs, "students": students.rename(columns={"gender": AWKWARD})}


@dataclass(frozen=True)
class Step:
    run: Run
    tables: dict


class History:
    """Each step runs once, after those before it, and keeps the tables as it left them."""

    # A university this small fails the usual limit by chance, and these tests need predictions.
    SETTINGS: ClassVar = {
        "max_recall_gap": 0.5,
        "folds": 3,
        "checkpoints": {"start": 0, AWKWARD.replace("{{ 1 }}", ""): "50%"},
    }

    def __init__(self, warehouse):
        self.warehouse = warehouse

    def _step(self, run):
        return Step(run, {name: self.warehouse.table(name) for name in COMPARED})

    @cached_property
    def built(self):
        return self._step(self.warehouse.build())

    @cached_property
    def blocked(self):
        """A full refresh under a limit that no model meets. Spark now goes through Connect."""
        assert self.built
        if isinstance(self.warehouse, Spark):
            self._interrupt_swap("stored_ews__nominations")
            self._interrupt_insert("ews__backtest_predictions")
        # From the stored models to the worklist, and the test that fails a blocked build.
        selection = ["--full-refresh", "--indirect-selection=empty", "--select"]
        selection += ["int_ews__earlier_versions+,+ews__worklist", "ews__prediction_history"]
        selection += ["int_ews__gate_alerts", "ews__alerts", "ews_the_newest_model_passes_the_gate"]
        strict = {"max_recall_gap": 0.0001, "min_group_outcomes": 20}
        return self._step(self.warehouse.dbt("build", *selection, **strict))

    @cached_property
    def erased(self):
        assert self.blocked
        arguments = ["ews_erase_student", "--args", json.dumps({"student_id": AWKWARD})]
        return self._step(self.warehouse.dbt("run-operation", *arguments))

    def _interrupt_swap(self, name):
        """Leave a table as a process would that was killed between its two renames."""
        table = f"{schema_of(name)}.{name}"
        with self.warehouse.session() as session:
            session.sql(f"alter table {table} rename to {table}__backup")
        assert not self.warehouse.folder_of(name).exists()

    def _interrupt_insert(self, name):
        """Leave the files of a task that finished, in a job that was killed."""
        folder = self.warehouse.folder_of(name)
        staged = folder / "_temporary" / "0" / "task_1_0001_m_000000"
        staged.mkdir(parents=True)
        shutil.copy(next(folder.glob("*.parquet")), staged / "part-uncommitted.parquet")


def assert_same(actual, expected):
    """The same rows in any order, with numbers equal to within 1e-9."""
    pd.testing.assert_frame_equal(
        _in_order(actual), _in_order(expected), check_dtype=False, rtol=0, atol=1e-9
    )


def _in_order(frame):
    rows = [[_plain(value) for value in row] for row in frame.itertuples(index=False)]
    rows.sort(
        key=lambda row: [str(round(v, 6) + 0) if isinstance(v, float) else str(v) for v in row]
    )
    return pd.DataFrame(rows, columns=frame.columns)


def _plain(value):
    """Drivers differ in the Python types that they give to nulls, numbers and dates."""
    if pd.isna(value):
        return None
    if isinstance(value, date):
        return pd.Timestamp(value).isoformat()
    return value if isinstance(value, str) else float(value)
