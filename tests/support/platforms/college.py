"""A small simulated college: what happened, and the plain inputs that say so."""

from collections import defaultdict
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np
import pandas as pd

from support.platforms.connector import ZONE

AS_OF = pd.Timestamp("2026-11-02")
SETTINGS = {"as_of_date": "2026-11-02", "time_zone": ZONE}
FEATURES = ["--select", "+int_ews__point_features", "+int_ews__signal_features"]
FEATURES += ["--exclude-resource-type", "test"]
STARTS = {"2025-09": "2025-09-01", "2026-01": "2026-01-12", "2026-09": "2026-09-01"}
TERM_DAYS = 100
MODULES = ["LAW101", "ART101", "MUS101"]
# The day on which each is due, and its points. The marks for `secret` are never released.
WORK = {
    **{"quiz": (12, 10), "essay": (24, 25), "team": (33, 20)},
    **{"paper": (38, 15), "lab": (44, 10), "secret": (52, 20)},
}


def later(time, days, hours=0):
    return time + pd.Timedelta(days=days, hours=hours)


@dataclass
class Course:
    """One term's teaching in one course of the platform."""

    id: int
    term: str
    modules: list
    enrolments: list = field(default_factory=list)

    @property
    def start(self):
        return pd.Timestamp(STARTS[self.term])

    def due(self, name):
        # A minute to midnight here is the next day in UTC.
        return later(self.start, WORK[name][0], 23.98).floor("min")

    def work_id(self, name):
        return 1000 * self.id + 10 * list(STARTS).index(self.term) + list(WORK).index(name)


def college(class_size=16, *, is_tangled=True):
    """Tangled, LAW101 uses one course every term, and the other two modules share theirs."""
    random, courses = np.random.default_rng(0), []
    for number, term in enumerate(STARTS):
        own = [Course(10 * number + 2 + i, term, [module]) for i, module in enumerate(MODULES)]
        tangled = [Course(2, term, MODULES[:1]), Course(10 * number + 3, term, MODULES[1:])]
        for course in tangled if is_tangled else own:
            for module in course.modules:
                # A student moves on by one module each term.
                intake = (MODULES.index(module) + number) % len(MODULES)
                for seat in range(class_size):
                    user = 100 + intake * class_size + seat
                    course.enrolments.append(_enrolment(random, course, module, user, seat))
            _share_team_work(course)
            courses.append(course)
    return courses


def _enrolment(random, course, module, user, seat):
    effort, start = np.random.default_rng(user).uniform(0.15, 0.95), course.start
    left = later(start, 47, 15) if seat % 8 == 3 else None
    until = min(left or later(start, TERM_DAYS), AS_OF)
    visits = [
        (time, random.choice(["login", "resource", "forum", "quiz"]))
        for day in range(-5, TERM_DAYS)
        for hour in (9, 22)
        if (time := later(start, day, hour)) < until and random.random() < effort / 3
    ]
    work = {}
    for name, (_, points) in WORK.items():
        due = course.due(name)
        own_due = (
            later(due, 7) if (name, seat % 8) in [("essay", 1), ("essay", 2), ("quiz", 4)] else None
        )
        is_excused, is_set = (name, seat % 8) == ("essay", 5), name != "lab" or seat % 2 == 0
        done = later((own_due or due).floor("D"), int(random.integers(-4, 2)), 21)
        is_done = is_set and not is_excused and random.random() < effort + 0.3 and done < until
        released = done if name == "quiz" else later(due.floor("D"), 10, 21)
        work[name] = SimpleNamespace(
            **{"own_due": own_due, "is_set": is_set, "done": done if is_done else None},
            excused=later(due, -2) if is_excused else None,
            score=float(max(1, round(points * min(1, effort + random.normal(0, 0.15))))),
            released=released if name != "secret" and released < until else None,
        )
    mark = float(np.clip(round(35 + 55 * effort + random.normal(0, 8)), 1, 100))
    return SimpleNamespace(
        **{"user": user, "student": f"S{user:05}", "module": module, "seat": seat, "left": left},
        **{"visits": visits, "work": work, "team": seat // 4 + 100 * course.modules.index(module)},
        joined=later(start, 9 if seat % 8 == 6 else -20, 10),
        mark=None if left or course.term == "2026-09" else mark,
        attendance=[(later(start, day, 11), 2 * (random.random() < effort)) for day in (7, 14, 21)],
    )


def _share_team_work(course):
    first = {}
    for enrolment in course.enrolments:
        shared = first.setdefault(enrolment.team, enrolment.work["team"])
        enrolment.work["team"].done = shared.done


def plain_inputs(courses):
    rows = defaultdict(list)
    for term, start in STARTS.items():
        end = later(pd.Timestamp(start), TERM_DAYS)
        rows["terms"].append({"term_id": term, "starts_on": start, "ends_on": end.date()})
    for course in courses:
        for module in course.modules:
            ids = {"module_id": module, "term_id": course.term}
            rows["courses"].append({"course_id": course.id, **ids})
            rows["assessments"] += [
                {"assessment_id": f"{module} {course.term} {name}", **ids, "weight": points}
                | {"kind": "quiz" if name == "quiz" else "assignment", "max_score": points}
                | {
                    "due_on": course.due(name).date(),
                    "section_id": "lab" if name == "lab" else None,
                }
                for name, (_, points) in WORK.items()
            ]
        for enrolment in course.enrolments:
            _add_plain(rows, course, enrolment)
    students = sorted({row["student_id"] for row in rows["enrolments"]})
    rows["students"] = [{"student_id": s, "gender": "fm"[int(s[-1]) % 2]} for s in students]
    return {name: pd.DataFrame(each) for name, each in rows.items()}


def _add_plain(rows, course, e):
    ids = {"student_id": e.student, "module_id": e.module, "term_id": course.term}
    rows["enrolments"].append(
        ids
        | {"enrolled_on": e.joined.date(), "withdrawn_on": e.left and e.left.date()}
        | {"final_mark": e.mark, "section_id": "lab" if e.work["lab"].is_set else None}
    )
    rows["activity"] += [ids | {"occurred_at": time, "kind": kind} for time, kind in e.visits]
    for held in range(1, len(e.attendance) + 1):
        share = 50 * sum(points for _, points in e.attendance[:held]) / held
        known_on = e.attendance[held - 1][0].date()
        rows["signals"].append(
            ids | {"name": "attendance", "value": f"{share:.2f}", "known_on": known_on}
        )
    for name, work in e.work.items():
        is_marked = work.done and work.released
        rows["submissions"].append(
            {"assessment_id": f"{e.module} {course.term} {name}", "student_id": e.student}
            | {"submitted_at": None if name == "paper" else work.done}
            | {"marked_at": work.released if is_marked else work.excused}
            | {"score": work.score if is_marked else None, "status": work.excused and "excused"}
            | {"due_on": work.own_due and work.own_due.date()}
            | {"seconds_spent": 60 * work.score if name == "quiz" and work.done else None}
        )


def write_csv(folder, tables):
    folder.mkdir(parents=True, exist_ok=True)
    for name, frame in tables.items():
        frame.to_csv(folder / f"{name}.csv", index=False)


def registry(courses):
    """What the college's records system holds. It knows nothing of lab groups."""
    inputs = plain_inputs(courses)
    inputs["enrolments"] = inputs["enrolments"].drop(columns="section_id")
    # One account has no institution's id, so it is matched by an alias.
    inputs["student_aliases"] = pd.DataFrame({"alias_id": ["100"], "student_id": ["S00100"]})
    return {
        name: inputs[name]
        for name in ("terms", "enrolments", "students", "courses", "student_aliases")
    }


def assert_same_features(built, plain, since=""):
    """On every day that is scored or learned from, and not only at the checkpoints."""
    ours, theirs = (
        each.table("int_ews__point_features")
        .query(f"term_id >= '{since}'")
        .set_index("point_key")
        .sort_index()
        for each in (built, plain)
    )
    numbers = theirs.select_dtypes("number").columns.difference(
        ["enrolment_key", "student_key", "basis"]
    )
    assert theirs[["mean_score", "activity_percentile", "quiz_time_percentile"]].notna().any().all()
    pd.testing.assert_frame_equal(
        ours[numbers].astype(float), theirs[numbers].astype(float), atol=2e-4
    )
    assert ours["engagement_status"].tolist() == theirs["engagement_status"].tolist()
