"""The college as Canvas Data 2 would hold it, and the files that dap would write of that."""

import gzip
import json
from collections import defaultdict

import pandas as pd

from support.platforms.college import AS_OF, STARTS, TERM_DAYS, WORK, later
from support.platforms.connector import ZONE
from support.platforms.moodle import SECRET

TEACHER, TEST_STUDENT = 2, 3
CONTROLLERS = {
    "login": "courses",
    "resource": "files",
    "forum": "discussion_topics",
    "quiz": "quizzes/quizzes",
}
TYPES = {"quiz": ["online_quiz"], "paper": ["on_paper"]}


def canvas_tables(courses):
    rows = defaultdict(dict)

    def add(table, /, **row):
        row = {"id": len(rows[table]) + 1} | row
        in_utc = {
            k: v.tz_localize(ZONE).tz_convert(None)
            for k, v in row.items()
            if isinstance(v, pd.Timestamp)
        }
        rows[table][row["id"]] = row | in_utc
        return row["id"]

    for course in courses:
        term = list(STARTS).index(course.term)
        dates = {"start_at": course.start, "end_at": later(course.start, TERM_DAYS)}
        add("enrollment_terms", id=term, name=course.term, sis_source_id=course.term, **dates)
        sections = {}
        for number, module in enumerate(course.modules):
            home = course.id + 1000 * number
            add(
                "courses",
                id=home,
                enrollment_term_id=term,
                course_code=module,
                syllabus_body=SECRET,
            )
            moved = home if number else None
            sections[module] = add(
                "course_sections", course_id=course.id, name=module, nonxlist_course_id=moved
            )
        for user, kind in {
            TEACHER: "TeacherEnrollment",
            TEST_STUDENT: "StudentViewEnrollment",
        }.items():
            add(
                "enrollments", user_id=user, course_id=course.id, type=kind, workflow_state="active"
            )
            add("web_logs", timestamp=course.start, user_id=user, course_id=course.id, url=SECRET)
        for name, (_, points) in WORK.items():
            add(
                "assignments",
                **{"id": course.work_id(name), "context_id": course.id, "due_at": course.due(name)},
                **{"workflow_state": "published", "points_possible": float(points)},
                **{
                    "submission_types": TYPES.get(name, ["online_upload"]),
                    "description": f'"{SECRET}"\n\t',
                },
                only_visible_to_overrides=name == "lab",
            )
        for enrolment in course.enrolments:
            _enrolment(add, course, enrolment, sections[enrolment.module])
    return {name: pd.DataFrame(each.values()).convert_dtypes() for name, each in rows.items()}


def _enrolment(add, course, e, section):
    add(
        "pseudonyms",
        id=e.user,
        user_id=e.user,
        sis_user_id=None if e.user == 100 else e.student,
        unique_id=SECRET,
    )
    own = {"user_id": e.user, "course_id": course.id}
    enrolment = add(
        "enrollments",
        **own | {"type": "StudentEnrollment", "workflow_state": "deleted" if e.left else "active"},
        **{"course_section_id": section, "created_at": e.joined, "updated_at": e.left or e.joined},
    )
    add(
        "scores",
        enrollment_id=enrolment,
        course_score=True,
        final_score=e.mark,
        unposted_final_score=1.0,
    )
    for time, kind in e.visits:
        for second in (0, 1):
            moment = time + pd.Timedelta(seconds=second)
            add(
                "web_logs",
                timestamp=moment,
                web_application_controller=CONTROLLERS[kind],
                url=SECRET,
                **own,
            )
    add("web_logs", timestamp=later(course.start, 35 + e.seat % 9), real_user_id=TEACHER, **own)
    for name, work in e.work.items():
        quiz = None
        if name == "quiz" and work.done:
            started = work.done - pd.Timedelta(minutes=work.score)
            quiz = add(
                "quiz_submissions",
                quiz_id=1,
                user_id=e.user,
                started_at=started,
                finished_at=work.done,
            )
        if work.is_set:
            add(
                "submissions",
                **own | {"assignment_id": course.work_id(name), "quiz_submission_id": quiz},
                workflow_state="deleted" if e.left else "graded" if work.done else "unsubmitted",
                submitted_at=None if name == "paper" else work.done,
                score=work.score if work.done else None,
                graded_at=work.excused or work.done,
                posted_at=work.released if work.done else None,
                **{
                    "cached_due_date": work.own_due or course.due(name),
                    "excused": bool(work.excused),
                },
                body=SECRET,
            )


def last_30_days(web_logs):
    """From within a quarter hour that an earlier night has seen whole."""
    return web_logs[web_logs["timestamp"] >= later(AS_OF, -30, 2) + pd.Timedelta(seconds=1)]


def write_dap(folder, frame, *, form, at="2026-11-01T00:00:00Z", action=None):
    """One part of a job, as a snapshot or, with an action, an incremental."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"part-00000-c000.{form}{'' if form == 'parquet' else '.gz'}"
    meta = {"ts": at} | ({"action": action} if action else {})
    values = frame.drop(columns="id").iloc[:, : 0 if action == "D" else None]
    if form == "parquet":
        nested = {"key": frame[["id"]].to_dict("records"), "meta": [meta] * len(frame)}
        records = values.astype(object).where(values.notna(), None).to_dict("records")
        return pd.DataFrame(nested | ({"value": records} if any(records) else {})).to_parquet(path)
    records = [
        {k: _written(v) for k, v in row.items() if _is_given(v)}
        for row in values.to_dict("records")
    ]
    keyed = list(zip(frame["id"].tolist(), records or [{}] * len(frame), strict=True))
    if form == "json":
        lines = [
            json.dumps({"key": {"id": id}, "meta": meta} | ({"value": row} if row else {}))
            for id, row in keyed
        ]
    else:
        names = frame.columns.drop("id")
        header = [
            *(f"meta.{name}" for name in meta),
            "key.id",
            *(f"value.{name}" for name in names),
        ]
        cells = [[*meta.values(), id, *map(row.get, names)] for id, row in keyed]
        delimiter, write = (",", _csv_cell) if form == "csv" else ("\t", _tsv_cell)
        lines = [delimiter.join(header), *(delimiter.join(map(write, row)) for row in cells)]
    return path.write_bytes(gzip.compress("\n".join([*lines, ""]).encode()))


def _is_given(value):
    return isinstance(value, list) or pd.notna(value)


def _written(value):
    return f"{value.isoformat()}Z" if isinstance(value, pd.Timestamp) else value


def _text(value):
    return value if isinstance(value, str) else json.dumps(value)


def _csv_cell(value):
    if value is None:
        return "NULL"
    return (
        '"' + _text(value).replace('"', '""') + '"'
        if set(_text(value)) & set('",\n')
        else _text(value)
    )


def _tsv_cell(value):
    return r"\N" if value is None else _text(value).replace("\n", r"\n").replace("\t", r"\t")
