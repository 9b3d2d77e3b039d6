"""The simulated students and their careers.

A result follows from hidden ability, hidden effort and luck. Attributes change how a student
studies (offline, in the evening), and so what the platform sees of them, but not their result.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

from early_warning.demo.catalogue import STAGES, SUBJECTS, TERM_DAYS, TERMS, days

STUDENT_COLUMNS = [
    "student_id",
    "first_generation",
    "gender",
    "ethnicity",
    "disability",
    "age_band",
]
ENROLMENT_COLUMNS = [
    *("student_id", "module_id", "term_id", "programme_id", "study_mode", "credits"),
    *("enrolled_on", "withdrawn_on", "final_mark", "result_known_on"),
]


def students(random: np.random.Generator, *, intake: int) -> pd.DataFrame:
    count = intake * len(TERMS)

    def draw(shares: dict[str, float]) -> np.ndarray:
        return random.choice(list(shares), count, p=list(shares.values()))

    first_generation = random.random(count) < 0.3
    mature = random.random(count) < 0.3
    evening = random.random(count) < 0.12 + 0.15 * first_generation + 0.25 * mature
    return pd.DataFrame(
        {
            "student_id": [f"S{number:06d}" for number in range(1, count + 1)],
            "first_generation": np.where(first_generation, "yes", "no"),
            "gender": draw({"female": 0.53, "male": 0.47}),
            "ethnicity": draw({"white": 0.5, "asian": 0.2, "black": 0.16, "other": 0.14}),
            "disability": draw({"no": 0.84, "yes": 0.16}),
            "age_band": np.where(mature, "25 and over", "under 25"),
            "programme_id": draw(dict(zip(SUBJECTS, (0.32, 0.2, 0.28, 0.2), strict=True))),
            "study_mode": np.where(evening, "evening", "day"),
            "first_term": np.arange(count) // intake,
            "is_offline": random.random(count) < 0.04 + 0.4 * first_generation + 0.15 * evening,
            "ability": random.normal(size=count),
            "diligence": random.normal(size=count),
        }
    )


def careers(
    random: np.random.Generator, students: pd.DataFrame, modules: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Enrolments and persistence, term by term. A bad term is repeated, or is the last."""
    syllabus = pd.DataFrame(
        [
            (name, slot, subject)
            for name, three in SUBJECTS.items()
            for slot, subject in enumerate(three)
        ],
        columns=["programme_id", "slot", "subject"],
    ).merge(modules)
    stage = pd.Series(0, index=students["student_id"])
    enrolments, persistence = [], []
    for number, (_, term) in enumerate(TERMS.iterrows()):
        present = students.assign(stage=stage.to_numpy(), **term)
        present = present[(present["first_term"] <= number) & (present["stage"] < STAGES)]
        rows = present.assign(form=random.normal(size=len(present))).merge(syllabus)
        rows = _study(random, rows[(rows["study_mode"] == "day") | (rows["slot"] < 2)])
        struggled = (~(rows["final_mark"] >= 60)).groupby(rows["student_id"]).mean()
        stays = (0.04 + 0.4 * struggled).lt(random.random(len(struggled)))
        stage[struggled.index] += np.where(stays, struggled < 0.6, STAGES)
        enrolments.append(rows)
        known_on = term["ends_on"] + days(130)
        persistence.append(
            stays.reset_index(name="persisted").assign(term_id=term["term_id"], known_on=known_on)
        )
    return pd.concat(enrolments, ignore_index=True), pd.concat(persistence)


def _study(random: np.random.Generator, rows: pd.DataFrame) -> pd.DataFrame:
    count = len(rows)
    effort = 0.65 * rows["diligence"] + 0.6 * rows["form"] + random.normal(0, 0.45, count)
    skill = 0.85 * rows["ability"] + random.normal(0, 0.5, count) - rows["difficulty"]
    mark = (70.5 + 5 * skill + 7.5 * effort + random.normal(0, 6.5, count)).clip(0, 100).round(1)
    joined_day = np.where(
        random.random(count) < 0.04, random.integers(0, 21, count), -random.integers(1, 90, count)
    )
    leaves = random.random(count) < expit(-3.4 - 0.9 * effort)
    left_day = np.where(leaves, random.integers(joined_day.clip(0) + 1, TERM_DAYS - 10), np.nan)
    return rows.assign(
        effort=effort,
        skill=skill,
        joined_day=joined_day,
        left_day=left_day,
        enrolled_on=rows["starts_on"] + days(joined_day),
        withdrawn_on=rows["starts_on"] + days(left_day),
        final_mark=mark.mask(leaves | (random.random(count) < 0.005)),
        result_known_on=rows["ends_on"] + days(12),
    )


def admissions(random: np.random.Generator, students: pd.DataFrame) -> pd.DataFrame:
    """Two of the institution's own signals: an entry grade, and a route that predicts nothing."""
    count = len(students)
    grade = 70 + 5 * students["ability"] + 2 * students["diligence"] + random.normal(0, 9, count)
    return pd.DataFrame(
        {
            "student_id": students["student_id"],
            "known_on": TERMS["starts_on"].to_numpy()[students["first_term"]] - days(100),
            "entry_grade": grade.round().astype(int).astype(str),
            "entry_route": random.choice(["school", "college", "transfer"], count),
        }
    ).melt(["student_id", "known_on"], var_name="name")


def vendor_predictions(random: np.random.Generator, enrolments: pd.DataFrame) -> pd.DataFrame:
    """A simulated incumbent, which flags on a noisy view of effort in the seventh week."""
    seen = enrolments["effort"].mask(enrolments["is_offline"], 0)
    return enrolments[["student_id", "module_id", "term_id"]].assign(
        predicted_on=enrolments["starts_on"] + days(45),
        is_flagged=seen + random.normal(0, 0.8, len(enrolments)) < -0.4,
    )
