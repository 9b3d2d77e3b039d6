"""Each of Moodle's rules, on a course of two students. The college keeps New York's time."""

import json

import pytest

from support.platforms.connector import Connector, unix

ANN, BOB, TEACHER = 11, 12, 13
STUDENT_ROLE, TEACHER_ROLE = 9, 3
DUE = unix("2026-10-01 23:59")
MARKS = "platform_ews__submissions", "marked_at, score", "score is not null"
DEADLINES = "platform_ews__submissions", "student_id, due_on"
HAND_INS = "platform_ews__submissions", "student_id, submitted_at", "submitted_at is not null"
ENROLMENTS = "platform_ews__enrolments", "student_id, enrolled_on, withdrawn_on"
JOINED = unix("2026-08-20 09:00")


class Site(Connector):
    def enrol(self, user, role=STUDENT_ROLE, **row):
        self.add("role_assignments", roleid=role, contextid=70, userid=user)
        return self.add("user_enrolments", enrolid=1, userid=user, timecreated=JOINED, **row)

    def log(self, event, time, user=ANN, **row):
        usual = {"courseid": 7, "origin": "web", "timecreated": unix(time), "userid": user}
        self.add("logstore_standard_log", eventname=event.replace("/", "\\"), **usual | row)

    def unenrolled(self, user, time, role=STUDENT_ROLE, other=None):
        self.add("user", id=user, idnumber="leaver")
        deleted = {"status": "0", "timestart": "0", "timeend": "0", "timecreated": str(JOINED)}
        other = other or json.dumps({"userenrolment": deleted}, separators=(",", ":"))
        who = {"user": TEACHER, "relateduserid": user, "contextlevel": 50}
        self.log("/core/event/role_unassigned", time, objectid=role, **who)
        self.log("/core/event/user_enrolment_deleted", time, other=other, **who)

    def hand_in(self, time, user=ANN, **row):
        usual = {"assignment": 1, "userid": user, "status": "submitted", "groupid": 0}
        self.add("assign_submission", timemodified=unix(time), **usual | row)

    def grade(self, time, mark, table="grade_grades_history", **row):
        usual = {"itemid": 100, "userid": ANN, "hidden": 0, "excluded": 0}
        self.add(table, timemodified=unix(time), finalgrade=mark, **usual | row)

    def group(self, group, *users):
        self.add("groups", id=group, courseid=7)
        for user in users:
            self.add("groups_members", groupid=group, userid=user)

    def item(self, number, kind, **row):
        return self.add(
            "grade_items", id=number, courseid=7, itemtype=kind, **{"grademax": 50} | row
        )


@pytest.fixture
def site():
    site = Site("moodle")
    dates = {"startdate": unix("2026-09-01"), "enddate": unix("2026-12-10")}
    site.course = site.add("course", id=7, shortname="LAW 101 (autumn)", idnumber="law", **dates)
    site.add("enrol", id=1, courseid=7, status=0)
    site.add("context", id=70, contextlevel=50, instanceid=7, path="/1/3/70")
    site.add("role", id=STUDENT_ROLE, archetype="student")
    site.add("role", id=TEACHER_ROLE, archetype="editingteacher")
    for user, name in {ANN: "ann", BOB: "bob", TEACHER: "teacher"}.items():
        site.add("user", id=user, idnumber=name)
    site.ann = site.enrol(ANN)
    site.enrol(BOB)
    site.enrol(TEACHER, TEACHER_ROLE)
    site.essay = site.add("assign", id=1, course=7, duedate=DUE, grade=50)
    site.essay_item = site.item(100, "mod", itemmodule="assign", iteminstance=1, hidden=0)
    return site


@pytest.fixture
def registered(site):
    site.add("our_terms", term_id="autumn", starts_on="2026-09-01", ends_on="2026-12-10")
    site.add("our_courses", course_id="7", module_id="LAW101", term_id="autumn")
    site.add("our_enrolments", student_id="ann", module_id="LAW101", term_id="autumn")
    return site


def test_students_are_those_with_a_graded_role_whatever_its_number(site):
    assert site("platform_ews__enrolments", "student_id") == ["ann", "bob"]
    site.add("user", id=14, idnumber="apprentice")
    site.enrol(14, role=19)
    site.add("config", name="gradebookroles", value="5,19")
    assert site("platform_ews__enrolments", "student_id") == ["apprentice"]


def test_a_teacher_who_adds_the_student_role_is_no_student(site):
    site.add("role_assignments", roleid=STUDENT_ROLE, contextid=70, userid=TEACHER)
    assert site("platform_ews__enrolments", "student_id") == ["ann", "bob"]


def test_a_student_role_in_a_category_holds_in_its_courses_alone(site):
    for user, path in {14: "/1/3", 15: "/1/30"}.items():
        site.add("context", id=user, contextlevel=40, instanceid=user, path=path)
        site.add("role_assignments", roleid=STUDENT_ROLE, contextid=user, userid=user)
        site.add("user_enrolments", enrolid=1, userid=user)
    assert site("platform_ews__enrolments", "student_id") == ["ann", "bob", "moodle-14"]


def test_only_a_students_own_doing_is_activity(site):
    viewed, noon = "/core/event/course_viewed", "2026-09-10 12:00"
    site.log(viewed, noon)
    site.log(viewed, noon, origin="ws")
    site.log(viewed, noon, realuserid=TEACHER)
    site.log(viewed, noon, user=TEACHER)
    site.log(viewed, noon, origin="restore")
    site.log(viewed, noon, user=-1, origin="cli")
    site.log("/mod_feedback/event/response_submitted", noon, anonymous=1)
    site.log("/core/event/user_loggedin", noon, courseid=0)
    assert site("platform_ews__activity", "student_id, kind, events") == [("ann", "login", 2)]
    assert dict(site("platform_ews__tally", "fate, events")) == {
        **{"used": 2, "acting_as": 1, "not_student": 1, "system": 2, "anonymous": 1, "site": 1}
    }


def test_a_late_evening_is_on_the_colleges_own_day(site):
    site.log("/mod_forum/event/post_created", "2026-09-10 23:30")
    assert site("platform_ews__activity", "occurred_at, kind") == [("2026-09-10 00:00", "forum")]


@pytest.mark.parametrize(
    "other",
    [
        None,
        f'{{"userenrolment":{{"status":0,"timestart":0,"timeend":0,"timecreated":{JOINED}}}}}',
        'a:1:{s:13:"userenrolment";a:4:{s:6:"status";s:1:"0";s:9:"timestart";s:1:"0";'
        f's:11:"timecreated";s:10:"{JOINED}";s:9:"lastenrol";b:1;}}}}',
        f'a:1:{{s:13:"userenrolment";a:2:{{s:6:"status";i:0;s:11:"timecreated";i:{JOINED};}}}}',
    ],
)
def test_a_deleted_enrolment_comes_back_from_the_log(site, other):
    site.unenrolled(20, "2026-10-05 10:00", other=other)
    assert site(*ENROLMENTS, "student_id = 'leaver'") == [("leaver", "2026-08-20", "2026-10-05")]


def test_a_teacher_who_was_unenrolled_is_no_withdrawal(site):
    site.unenrolled(20, "2026-10-05 10:00", role=TEACHER_ROLE)
    assert site("platform_ews__enrolments", "student_id") == ["ann", "bob"]


def test_losing_one_of_two_enrolment_methods_leaves_the_other_open(site):
    site.log("/core/event/user_enrolment_deleted", "2026-09-20", TEACHER, relateduserid=ANN)
    assert None in site("platform_ews__enrolments", "withdrawn_on", "student_id = 'ann'")


def test_suspension_is_a_withdrawal_and_closing_with_the_term_is_not(site):
    site.ann.update(status=1, timemodified=unix("2026-10-07 15:00"))
    site.rows["user_enrolments"][1].update(timeend=unix("2026-12-05"))
    assert site(*ENROLMENTS) == [("ann", "2026-08-20", "2026-10-07"), ("bob", "2026-08-20", None)]


def test_a_class_that_was_unenrolled_after_term_keeps_its_totals(site):
    site.course.update(startdate=unix("2026-01-12"), enddate=unix("2026-04-22"))
    site.item(101, "course", grademax=200)
    site.unenrolled(20, "2026-06-30 02:00", other="{}")
    total = {"itemid": 101, "userid": 20, "rawgrademax": 150}
    site.grade("2026-03-01", 30, action=1, **total)
    site.grade("2026-05-20", 90, action=2, **total)
    site.grade("2026-06-30 02:00", 90, action=3, **total)
    columns = "withdrawn_on, final_mark, result_known_on"
    assert site("platform_ews__enrolments", columns, "student_id = 'leaver'") == [
        (None, 60, "2026-05-20")
    ]


def test_a_total_with_no_date_is_known_when_results_are_due(site):
    site.course.update(startdate=unix("2026-01-12"), enddate=unix("2026-04-22"))
    site.item(101, "course")
    site.add("grade_grades", itemid=101, userid=ANN, finalgrade=40)
    found = site("platform_ews__enrolments", "final_mark, result_known_on", "student_id = 'ann'")
    assert found == [(80, "2026-05-06")]


def test_a_running_total_is_no_result(site):
    site.item(101, "course")
    site.grade("2026-10-01", 40, itemid=101)
    assert site("platform_ews__enrolments", "final_mark") == [None, None]


def test_among_an_assignments_group_overrides_the_lowest_sortorder_wins(site):
    site.group(1, ANN)
    site.group(2, ANN, BOB)
    site.add("assign_overrides", assignid=1, groupid=1, sortorder=1, duedate=unix("2026-10-03"))
    site.add("assign_overrides", assignid=1, groupid=2, sortorder=2, duedate=unix("2026-10-09"))
    assert site(*DEADLINES) == [("ann", "2026-10-03"), ("bob", "2026-10-09")]


def test_a_personal_override_beats_a_groups_and_an_extension_beats_both(site):
    site.group(1, ANN, BOB)
    site.add("assign_overrides", assignid=1, groupid=1, sortorder=1, duedate=unix("2026-10-09"))
    for user, extension in {ANN: 0, BOB: unix("2026-10-15")}.items():
        site.add("assign_overrides", assignid=1, userid=user, duedate=unix("2026-10-05"))
        site.add("assign_user_flags", assignment=1, userid=user, extensionduedate=extension)
    assert site(*DEADLINES) == [("ann", "2026-10-05"), ("bob", "2026-10-15")]


def test_an_override_with_no_date_keeps_the_classs(site):
    site.add("assign_overrides", assignid=1, userid=ANN)
    assert site(*DEADLINES) == []
    assert site("platform_ews__assessments", "assessment_id, due_on") == [
        ("assign-1", "2026-10-01")
    ]


def test_among_a_quizs_group_overrides_the_latest_wins_and_never_beats_it(site):
    site.add("quiz", id=1, course=7, timeclose=DUE, grade=10)
    closes = {1: unix("2026-10-03"), 2: unix("2026-10-09"), 3: 0}
    for group, users in {1: [ANN, BOB], 2: [ANN, BOB], 3: [BOB]}.items():
        site.group(group, *users)
        site.add("quiz_overrides", quiz=1, groupid=group, timeclose=closes[group])
    site.add("quiz_overrides", quiz=1, userid=ANN)
    assert site(*DEADLINES) == [("ann", "2026-10-09"), ("bob", "2026-12-11")]


def test_relative_dates_move_a_deadline_by_the_students_late_start(site):
    site.course.update(relativedatesmode=1)
    site.ann.update(timestart=unix("2026-09-11"))
    assert site(*DEADLINES) == [("ann", "2026-10-11")]


def test_a_draft_is_not_handed_in(site):
    site.hand_in("2026-09-30 10:00")
    site.hand_in("2026-09-30 11:00", BOB, status="draft")
    assert site(*HAND_INS) == [("ann", "2026-09-30 10:00")]


def test_a_later_edit_does_not_make_a_hand_in_late(site):
    site.hand_in("2026-10-06 10:00", id=55)
    site.log("/mod_assign/event/assessable_submitted", "2026-09-30 10:00", objectid=55)
    site.log("/mod_forum/event/assessable_submitted", "2026-09-02 10:00", objectid=55)
    assert site(*HAND_INS) == [("ann", "2026-09-30 10:00")]


def test_a_teams_hand_in_is_each_members_within_its_grouping(site):
    site.essay.update(teamsubmission=1, teamsubmissiongroupingid=4)
    site.group(1, ANN)
    site.group(2, ANN, BOB)
    site.add("groupings_groups", groupingid=4, groupid=1)
    site.hand_in("2026-09-30 10:00", user=0, groupid=1)
    site.hand_in("2026-09-29 10:00", user=0, groupid=0)
    assert site(*HAND_INS) == [("ann", "2026-09-30 10:00"), ("bob", "2026-09-29 10:00")]


def test_a_leaver_keeps_the_work_of_the_team_that_unenrolling_took_them_from(site):
    site.essay.update(teamsubmission=1)
    site.group(1)
    site.unenrolled(20, "2026-10-05 10:00")
    removal = {"user": TEACHER, "relateduserid": 20, "objectid": 1}
    site.log("/core/event/group_member_removed", "2026-10-05 10:00", **removal)
    site.hand_in("2026-09-30 10:00", user=0, groupid=1)
    assert site(*HAND_INS) == [("leaver", "2026-09-30 10:00")]


def test_a_preview_or_an_unfinished_attempt_is_no_hand_in(site):
    site.add("quiz", id=1, course=7, timeclose=DUE, grade=10)
    for day, state, preview in [(1, "finished", 1), (2, "abandoned", 0), (3, "finished", 0)]:
        end = unix(f"2026-09-0{day} 10:00")
        times = {"timestart": end - 600, "timefinish": end}
        site.add("quiz_attempts", quiz=1, userid=ANN, state=state, preview=preview, **times)
    found = site("platform_ews__submissions", "submitted_at, seconds_spent")
    assert found == [("2026-09-03 10:00", 600)]


def test_work_on_paper_has_a_mark_and_no_hand_in(site):
    site.item(102, "manual")
    site.grade("2026-10-05 10:00", 35, itemid=102)
    found = site("platform_ews__submissions", "assessment_id, submitted_at, score")
    assert found == [("item-102", None, 35)]


def test_an_excluded_grade_is_excused_from_when_it_was_excluded(site):
    site.grade("2026-09-20", None, "grade_grades", excluded=unix("2026-10-03 09:00"))
    site.grade("2026-09-20", None, userid=BOB, excluded=unix("2026-09-20"))
    site.grade("2026-09-21", None, userid=BOB)
    found = site("platform_ews__submissions", "student_id, status, marked_at")
    assert found == [("ann", "excused", "2026-10-03 09:00")]


def test_a_regrade_leaves_the_first_mark_in_the_past(site):
    site.grade("2026-10-05 10:00", 20)
    site.grade("2026-10-06 10:00", 20)
    site.grade("2026-10-20 10:00", 30)
    site.grade("2026-10-20 10:00", 30, "grade_grades")
    assert site(*MARKS) == [("2026-10-05 10:00", 20), ("2026-10-20 10:00", 30)]


def test_a_mark_held_by_the_marking_workflow_is_known_when_it_reaches_the_gradebook(site):
    site.grade("2026-10-12 10:00", 20)
    site.grade("2026-10-05 10:00", 20, "grade_grades")
    assert site(*MARKS) == [("2026-10-12 10:00", 20)]


def test_without_history_a_mark_is_known_from_its_marking(site):
    site.grade("2026-10-05 10:00", 20, "grade_grades")
    assert site(*MARKS) == [("2026-10-05 10:00", 20)]


@pytest.mark.parametrize("is_item", [True, False])
@pytest.mark.parametrize(
    ("hidden", "known"),
    [(1, []), (unix("2026-10-09 08:00"), [("2026-10-09 08:00", 20)]), (unix("2026-11-20"), [])],
)
def test_a_hidden_mark_is_not_read_until_it_shows(site, is_item, hidden, known):
    site.essay_item.update(hidden=hidden if is_item else 0)
    site.grade("2026-10-05 10:00", 20, "grade_grades", hidden=0 if is_item else hidden)
    assert site(*MARKS) == known


def test_a_mark_that_was_replaced_while_its_item_was_hidden_was_never_known(site):
    for day, hidden in {"09-01": 0, "10-02": 1, "10-15": 0}.items():
        site.add("grade_items_history", oldid=100, timemodified=unix(f"2026-{day}"), hidden=hidden)
    site.grade("2026-10-05 10:00", 20)
    site.grade("2026-10-08 10:00", 25)
    assert site(*MARKS) == [("2026-10-15 00:00", 25)]


def test_a_mark_from_before_the_maximum_changed_keeps_its_share(site):
    for day, top in {"09-01": 100, "10-15": 50}.items():
        site.add("grade_items_history", oldid=100, timemodified=unix(f"2026-{day}"), grademax=top)
    site.grade("2026-10-05 10:00", 80)
    site.grade("2026-10-15", 40)
    assert site(*MARKS) == [("2026-10-05 10:00", 40)]


def test_a_scale_counts_from_its_lowest_step(site):
    site.essay_item.update(gradetype=2, grademax=5)
    site.grade("2026-10-05 10:00", 4)
    assert site(*MARKS) == [("2026-10-05 10:00", 3)]
    assert site("platform_ews__assessments", "max_score") == [4]


def test_a_zero_for_missing_work_is_not_given_to_a_later_hand_in(site):
    site.grade("2026-10-02 10:00", 0)
    site.hand_in("2026-10-08 10:00")
    found = site("platform_ews__submissions", "submitted_at, score")
    assert found == [("2026-10-08 10:00", None), (None, 0)]


def test_a_weight_is_the_works_share_of_its_category_times_the_categorys(site):
    site.add("grade_categories", id=1, aggregation=10)
    site.add("grade_categories", id=2, parent=1, aggregation=11)
    site.essay_item.update(categoryid=1, aggregationcoef=3)
    site.item(101, "category", iteminstance=2, aggregationcoef=2)
    site.item(102, "manual", categoryid=2, grademax=10)
    site.item(103, "manual", categoryid=2, grademax=30)
    site.item(104, "manual", categoryid=2, aggregationcoef=1)
    assert site("platform_ews__assessments", "assessment_id, weight") == [
        *(("assign-1", 60), ("item-102", 10), ("item-103", 30), ("item-104", 0))
    ]


def test_work_restricted_to_a_group_is_owed_by_its_members_alone(site):
    site.group(5, BOB)
    site.group(55, ANN)
    site.add("modules", id=1, name="assign")
    rule = '{"op":"&","c":[{"type":"group","id":5}],"showc":[true]}'
    site.add("course_modules", module=1, instance=1, availability=rule)
    assert site(*DEADLINES) == [("bob", "2026-10-01")]
    assert site("platform_ews__assessments", "section_id") == ["some students"]


def test_hidden_work_was_never_set_unless_somebody_did_it(site):
    site.add("modules", id=1, name="assign")
    site.add("course_modules", module=1, instance=1, visible=0)
    assert site("platform_ews__assessments") == []
    site.hand_in("2026-09-30 10:00")
    assert site("platform_ews__assessments", "assessment_id") == ["assign-1"]


def test_attendance_is_points_out_of_the_best_in_the_sessions_with_a_row(site):
    site.add("attendance", id=1, course=7)
    for status, (points, deleted) in enumerate([(2, 0), (1, 0), (0, 0), (5, 1)]):
        site.add("attendance_statuses", id=status, attendanceid=1, grade=points, deleted=deleted)
    for day, status, taken in [(1, 0, 1), (2, 1, 2), (3, None, 3), (4, 2, 8)]:
        site.add("attendance_sessions", id=day, attendanceid=1, sessdate=unix(f"2026-09-0{day}"))
        if status is not None:
            entry = {"sessionid": day, "statusid": status, "timetaken": unix(f"2026-09-0{taken}")}
            site.add("attendance_log", studentid=ANN, **entry)
    site.add("our_signals", student_id="ann", name="route", value="access", known_on="2026-08-01")
    assert site("platform_ews__signals", "known_on, value") == [
        *(("2026-08-01", "access"), ("2026-09-01", "100.00")),
        *(("2026-09-02", "75.00"), ("2026-09-08", "50.00")),
    ]


def test_a_user_with_no_id_number_is_not_the_student_who_has_their_number(registered):
    registered.add("our_enrolments", student_id="14", module_id="LAW101", term_id="autumn")
    registered.enrol(14)
    assert registered("platform_ews__places", "student_id") == ["ann"]
    registered.add("our_student_aliases", alias_id="moodle-14", student_id="14")
    assert registered("platform_ews__places", "student_id") == ["14", "ann"]


def test_a_cross_listed_course_sends_each_student_to_their_own_module(registered):
    registered.add("our_courses", course_id="7", module_id="POL101", term_id="autumn")
    registered.add("our_enrolments", student_id="BOB", module_id="pol101", term_id="autumn")
    for user in (ANN, BOB):
        registered.hand_in("2026-09-30 10:00", user)
    assert registered("platform_ews__submissions", "student_id, assessment_id") == [
        *(("ann", "assign-1 LAW101 autumn"), ("bob", "assign-1 POL101 autumn"))
    ]


def test_a_reused_course_divides_a_repeaters_days_and_keeps_one_terms_deadline(registered):
    registered.add("our_terms", term_id="summer", starts_on="2026-06-01", ends_on="2026-08-20")
    registered.add("our_courses", course_id="7", module_id="LAW101", term_id="summer")
    registered.add("our_enrolments", student_id="ann", module_id="LAW101", term_id="summer")
    for day in ("2026-08-20", "2026-08-21"):
        registered.log("/core/event/course_viewed", day)
    assert registered("platform_ews__activity", "occurred_at, term_id") == [
        *(("2026-08-20 00:00", "summer"), ("2026-08-21 00:00", "autumn"))
    ]
    found = registered("platform_ews__assessments", "term_id, due_on")
    assert found == [("autumn", "2026-10-01"), ("summer", None)]


def test_where_a_module_has_two_courses_each_sets_work_for_its_own_students(registered):
    registered.add("our_courses", course_id="8", module_id="LAW101", term_id="autumn")
    registered.add("assign", id=2, course=8, duedate=DUE)
    assert registered("platform_ews__submissions", "student_id, assessment_id, due_on") == [
        ("ann", "assign-1", "2026-10-01")
    ]
    assert registered("platform_ews__assessments", "section_id") == ["some students"] * 2


def test_a_course_is_guessed_from_a_whole_module_id_in_its_name_and_from_its_dates(registered):
    registered.rows["our_courses"].clear()
    registered.add("our_terms", term_id="spring", starts_on="2026-01-12", ends_on="2026-04-22")
    registered.add("our_enrolments", student_id="ann", module_id="LAW101", term_id="spring")
    registered.add("our_enrolments", student_id="ann", module_id="LAW10", term_id="autumn")
    assert registered("platform_ews__guesses", "module_id, term_id") == [("LAW101", "autumn")]


def test_with_no_registry_a_term_is_the_month_in_which_its_courses_start(site):
    assert site("platform_ews__terms") == [("2026-09", "2026-09-01", "2026-12-10")]
    assert site("platform_ews__courses", "module_id, term_id") == [("law", "2026-09")]
