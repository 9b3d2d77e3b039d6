"""The college as Moodle would hold it on the as-of date, with all that it overwrites or deletes."""

import json
from collections import defaultdict

import pandas as pd

from support.platforms.college import AS_OF, TERM_DAYS, WORK, later
from support.platforms.connector import unix

TEACHER, STUDENT_ROLE, TEACHER_ROLE = 2, 15, 3
SECRET = "not-to-be-read"
EVENTS = {
    "login": r"\core\event\course_viewed",
    "resource": r"\mod_resource\event\course_module_viewed",
    "forum": r"\mod_forum\event\discussion_viewed",
    "quiz": r"\mod_quiz\event\attempt_viewed",
}
DESCRIPTIONS = {
    "login": "viewed the course with id '7'.",
    "resource": "viewed the 'resource' activity with course module id '31'.",
    "forum": "has viewed the discussion with id '4' in the forum with course module id '32'.",
    "quiz": "has viewed the attempt with id '5' for the quiz with course module id '33'.",
}


class Site:
    def __init__(self):
        self.rows, self.known = defaultdict(list), set()

    def add(self, table, /, **row):
        row = {k: unix(v) if isinstance(v, pd.Timestamp) else v for k, v in row.items()}
        self.rows[table].append({"id": len(self.rows[table]) + 1} | row)

    def once(self, table, /, **row):
        if (table, row["id"]) not in self.known:
            self.known.add((table, row["id"]))
            self.add(table, **row)

    def log(self, course, event, user, time, **row):
        usual = {"origin": "web", "realuserid": None, "anonymous": 0, "contextlevel": 50}
        usual |= {"ip": SECRET, "other": json.dumps({"text": SECRET}), "courseid": course.id}
        self.add(
            "logstore_standard_log", eventname=event, userid=user, timecreated=time, **usual | row
        )

    def grade(self, item, user, time, mark, *, is_kept, **row):
        row = {"itemid": item, "userid": user, "finalgrade": mark, "hidden": 0, "excluded": 0} | row
        self.add("grade_grades_history", action=2, timemodified=time, feedback=SECRET, **row)
        if is_kept:
            self.add("grade_grades", timemodified=later(time, -3), feedback=SECRET, **row)


def moodle_tables(courses):
    site = Site()
    site.add("config", name="gradebookroles", value=str(STUDENT_ROLE))
    site.add("config", name="smtppass", value=SECRET)
    site.add("role", id=STUDENT_ROLE, archetype="student")
    site.add("role", id=TEACHER_ROLE, archetype="editingteacher")
    site.add("modules", id=1, name="assign")
    site.add("user", id=TEACHER, idnumber="T1", lastname=SECRET, password=SECRET)
    for status, points in enumerate([0, 1, 2]):
        for course in {course.id for course in courses}:
            site.add(
                "attendance_statuses", id=10 * course + status, attendanceid=course, grade=points
            )
    # The latest term's dates are the ones that a reused course keeps.
    for course in reversed(courses):
        _course(site, course)
        for enrolment in course.enrolments:
            _enrolment(site, course, enrolment)
            _work(site, course, enrolment)
    return {name: pd.DataFrame(rows).convert_dtypes() for name, rows in site.rows.items()}


def _course(site, course):
    code, dates = " ".join(course.modules), {"enddate": later(course.start, TERM_DAYS)}
    site.once(
        "course",
        id=course.id,
        shortname=f"{code} {course.term}",
        idnumber=code,
        startdate=course.start,
        **dates,
    )
    site.once("context", id=500 + course.id, contextlevel=50, instanceid=course.id)
    site.once("enrol", id=course.id, courseid=course.id, status=0, password=SECRET)
    site.once("attendance", id=course.id, course=course.id)
    site.once(
        "grade_items", id=course.id, courseid=course.id, itemtype="course", grademax=100, hidden=0
    )
    site.add(
        "user_enrolments", enrolid=course.id, userid=TEACHER, status=0, timecreated=course.start
    )
    site.add("role_assignments", roleid=TEACHER_ROLE, contextid=500 + course.id, userid=TEACHER)
    site.log(course, EVENTS["login"], TEACHER, course.start)
    for name, (_, points) in WORK.items():
        id, module = course.work_id(name), "quiz" if name == "quiz" else "assign"
        due = {"timeclose": course.due(name)} if name == "quiz" else {"duedate": course.due(name)}
        team = {"teamsubmission": int(name == "team"), "teamsubmissiongroupingid": id}
        site.add(module, id=id, course=course.id, grade=points, intro=SECRET, **due | team)
        item = {"itemtype": "mod", "itemmodule": module, "iteminstance": id, "grademax": points}
        # The essay's marks are entered early, and hidden until a date.
        hidden = {"secret": 1, "essay": later(course.due(name).floor("D"), 10, 21)}.get(name, 0)
        site.add("grade_items", id=id, courseid=course.id, hidden=hidden, **item)
    rule = {"op": "&", "c": [{"type": "group", "id": course.work_id("lab")}]}
    restriction = json.dumps(rule, separators=(",", ":"))
    site.add(
        "course_modules",
        module=1,
        instance=course.work_id("lab"),
        visible=1,
        availability=restriction,
    )
    site.add(
        "quiz_overrides",
        quiz=course.work_id("quiz"),
        userid=None,
        groupid=course.work_id("quiz"),
        timeclose=later(course.due("quiz"), 7),
    )


def _enrolment(site, course, e):
    site.once(
        "user",
        id=e.user,
        idnumber="" if e.user == 100 else e.student,
        lastname=SECRET,
        password=SECRET,
    )
    groups = [course.work_id("team") * 1000 + e.team]
    site.once(
        "groupings_groups", id=groups[0], groupingid=course.work_id("team"), groupid=groups[0]
    )
    groups += [course.work_id("lab")] * e.work["lab"].is_set
    groups += [course.work_id("quiz")] * bool(e.work["quiz"].own_due)
    row = {"status": 0, "timestart": 0, "timeend": 0, "timecreated": unix(e.joined)}
    removal = {"user": TEACHER, "time": e.left, "relateduserid": e.user}
    for group in groups:
        site.once("groups", id=group, courseid=course.id)
        if e.left:
            site.log(course, r"\core\event\group_member_removed", objectid=group, **removal)
        else:
            site.add("groups_members", groupid=group, userid=e.user)
    if e.left:
        other = json.dumps(
            {"userenrolment": {k: str(v) for k, v in row.items()} | {"lastenrol": True}}
        )
        site.log(course, r"\core\event\role_unassigned", objectid=STUDENT_ROLE, **removal)
        site.log(course, r"\core\event\user_enrolment_deleted", other=other, **removal)
    else:
        site.add("user_enrolments", enrolid=course.id, userid=e.user, timemodified=e.joined, **row)
        site.add("role_assignments", roleid=STUDENT_ROLE, contextid=500 + course.id, userid=e.user)
    if e.mark:
        site.grade(course.id, e.user, later(course.start, TERM_DAYS + 5), e.mark, is_kept=True)
    for time, kind in e.visits:
        site.log(course, EVENTS[kind], e.user, time)
    site.log(
        course, EVENTS["login"], e.user, later(course.start, 30 + e.seat % 9), realuserid=TEACHER
    )
    for time, points in e.attendance:
        session = unix(time) + course.id
        site.once(
            "attendance_sessions", id=session, attendanceid=course.id, sessdate=time, lasttaken=time
        )
        entry = {"statusid": 10 * course.id + points, "timetaken": time, "remarks": SECRET}
        site.add("attendance_log", sessionid=session, studentid=e.user, **entry)


def _work(site, course, e):
    for name, work in e.work.items():
        id, own = course.work_id(name), {"userid": e.user}
        if name == "quiz":
            for time, preview in [(later(course.start, 1), 1)] + [(work.done, 0)] * bool(work.done):
                times = {"timestart": unix(time) - int(60 * work.score), "timefinish": time}
                site.add("quiz_attempts", quiz=id, state="finished", preview=preview, **own | times)
        elif name == "team" and work.done:
            group = id * 1000 + e.team
            site.once(
                "assign_submission",
                id=10**9 + group,
                assignment=id,
                userid=0,
                groupid=group,
                status="submitted",
                timemodified=work.done,
            )
        elif name != "paper":
            state = {"status": "submitted" if work.done else "draft", "groupid": 0}
            site.add(
                "assign_submission",
                assignment=id,
                timemodified=work.done or course.start,
                **own | state,
            )
        if name == "essay" and work.own_due and e.seat % 2:
            site.add("assign_user_flags", assignment=id, extensionduedate=work.own_due, **own)
        elif name == "essay" and work.own_due:
            site.add(
                "assign_overrides",
                assignid=id,
                groupid=None,
                duedate=work.own_due,
                reason=SECRET,
                **own,
            )
        if work.excused:
            site.grade(id, e.user, work.excused, None, is_kept=True, excluded=work.excused)
        if work.done and (work.released or name == "secret"):
            entered = later(work.done, 0, 1) if name in ("essay", "secret") else work.released
            regraded = later(course.start, TERM_DAYS + 20)
            is_regraded = name == "essay" and regraded < AS_OF and not e.left
            site.grade(id, e.user, entered, work.score, is_kept=not e.left and not is_regraded)
            if is_regraded:
                site.grade(id, e.user, regraded, 1, is_kept=True)


def logs_downloads(courses):
    """Each course's Logs report, newest first, in which a teacher also logs in as each student."""
    rows = defaultdict(list)
    for course in courses:
        for e in course.enrolments:
            visits = [(time, kind, f"Student {e.user}") for time, kind in e.visits]
            visits.append((later(course.start, 30), "login", f"A Teacher as Student {e.user}"))
            rows[course.id] += [
                {
                    "Time": time,
                    "User full name": name,
                    "Affected user": "-",
                    "Event context": SECRET,
                }
                | {"Component": "System", "Event name": "Viewed"}
                | {"Description": f"The user with id '{e.user}' {DESCRIPTIONS[kind]}"}
                | {"Origin": "web", "IP address": SECRET}
                for time, kind, name in visits
            ]
    frames = {
        id: pd.DataFrame(each).sort_values("Time", ascending=False) for id, each in rows.items()
    }
    return {
        id: f.assign(Time=f["Time"].dt.strftime("%-d/%m/%y, %H:%M")) for id, f in frames.items()
    }
