"""Each of Canvas's rules, on a course of two students. The college keeps New York's time."""

import pytest

from support.platforms.connector import Connector, utc

ANN, BOB = 11, 12
DUE = utc("2026-10-01 23:59")
MARKS = "platform_ews__submissions", "marked_at, score"
DEADLINES = "platform_ews__submissions", "student_id, due_on"
EXITS = "platform_ews__enrolments", "student_id, withdrawn_on"


class Site(Connector):
    def enrol(self, user, name=None, **row):
        if name:
            self.add("pseudonyms", id=user, user_id=user, sis_user_id=name)
        usual = {
            "id": user,
            "course_id": 7,
            "type": "StudentEnrollment",
            "workflow_state": "active",
        }
        return self.add("enrollments", user_id=user, created_at=utc("2026-08-20"), **usual | row)

    def submission(self, user=ANN, **row):
        usual = {"assignment_id": 1, "workflow_state": "graded", "cached_due_date": DUE}
        times = {name: utc(time) for name, time in row.items() if name.endswith("_at")}
        return self.add("submissions", user_id=user, **usual | row | times)

    def assignment(self, number, **row):
        usual = {"workflow_state": "published", "due_at": DUE, "points_possible": 50}
        return self.add("assignments", id=number, context_id=7, **usual | row)

    def request(self, time="2026-09-10 12:00", user=ANN, **row):
        self.add("web_logs", timestamp=utc(time), user_id=user, **{"course_id": 7} | row)


@pytest.fixture
def site():
    site = Site("canvas")
    dates = {"start_at": utc("2026-09-01"), "end_at": utc("2026-12-10 23:59")}
    site.term = site.add("enrollment_terms", id=2, sis_source_id="autumn", **dates)
    site.course = site.add("courses", id=7, enrollment_term_id=2, course_code="LAW101")
    site.ann = site.enrol(ANN, "ann")
    site.enrol(BOB, "bob")
    site.essay = site.assignment(1)
    return site


def test_staff_and_the_test_student_are_no_students(site):
    site.enrol(13, "teacher", type="TeacherEnrollment")
    site.enrol(14, "test", type="StudentViewEnrollment")
    site.enrol(15, "declined", workflow_state="rejected")
    assert site(*EXITS) == [("ann", None), ("bob", None)]


def test_a_sandbox_in_the_undated_default_term_is_no_module(site):
    site.add("enrollment_terms", id=1, name="Default Term")
    site.add("courses", id=8, enrollment_term_id=1, course_code="Sandbox")
    site.enrol(ANN, id=99, course_id=8)
    assert site("platform_ews__terms") == [("autumn", "2026-09-01", "2026-12-10")]
    assert site("platform_ews__tally", "course_id, fate") == [("7", "used"), ("8", "no_course")]


def test_the_login_that_the_records_system_enrolled_gives_the_id(site):
    site.add("pseudonyms", id=5, user_id=ANN, sis_user_id="staff-ann")
    site.ann.update(sis_pseudonym_id=5)
    assert site("platform_ews__enrolments", "student_id") == ["bob", "staff-ann"]


@pytest.mark.parametrize(
    ("state", "day", "left_on"),
    [
        *(("deleted", "2026-10-05", "2026-10-05"), ("inactive", "2026-10-05", "2026-10-05")),
        *(("completed", "2026-10-05", "2026-10-05"), ("completed", "2026-12-05", None)),
        ("deleted", "2027-01-20", None),
    ],
)
def test_only_leaving_within_the_term_is_a_withdrawal(site, state, day, left_on):
    site.ann.update(workflow_state=state, updated_at=utc(day), completed_at=utc(day))
    assert site(*EXITS) == [("ann", left_on), ("bob", None)]


def test_a_change_of_section_leaves_an_enrolment_open(site):
    site.enrol(ANN, id=99, workflow_state="deleted", updated_at=utc("2026-09-20"))
    assert ("ann", None) in site(*EXITS)


def test_a_cross_listed_section_keeps_its_own_module(site):
    site.add("courses", id=8, enrollment_term_id=2, course_code="POL101")
    site.add("course_sections", id=3, nonxlist_course_id=8)
    site.ann.update(course_section_id=3)
    site.request()
    site.request(user=BOB)
    found = site("platform_ews__activity", "student_id, module_id")
    assert found == [("ann", "POL101"), ("bob", "LAW101")]


def test_the_result_is_the_override_or_else_the_total_that_counts_missed_work(site):
    site.term.update(start_at=utc("2026-08-25"), end_at=utc("2026-10-10"))
    site.add("scores", enrollment_id=ANN, course_score=True, final_score=55, override_score=61)
    site.add("scores", enrollment_id=BOB, course_score=True, final_score=48)
    site.add("scores", enrollment_id=BOB, course_score=False, final_score=99)
    site.submission(BOB, posted_at="2026-10-30")
    found = site("platform_ews__enrolments", "final_mark, result_known_on")
    assert found == [(48, "2026-10-30"), (61, "2026-10-24")]


def test_a_students_own_deadline_holds_even_if_it_is_earlier(site):
    site.submission(cached_due_date=utc("2026-09-28 23:59"))
    site.submission(BOB)
    assert site(*DEADLINES) == [("ann", "2026-09-28")]
    assert site("platform_ews__assessments", "due_on") == ["2026-10-01"]


def test_extended_work_and_work_whose_override_has_no_date_are_never_missing(site):
    site.submission(late_policy_status="extended")
    site.submission(BOB, cached_due_date=None)
    site.submission(13)
    assert site(*DEADLINES) == [("ann", "2026-12-11"), ("bob", "2026-12-11")]


def test_work_for_some_is_owed_by_those_who_have_a_row(site):
    site.essay.update(only_visible_to_overrides=True)
    site.submission(workflow_state="unsubmitted")
    site.submission(BOB, workflow_state="deleted")
    assert site(*DEADLINES) == [("ann", "2026-10-01")]
    assert site("platform_ews__assessments", "section_id") == ["some students"]


def test_a_leavers_deleted_submission_still_happened(site):
    site.ann.update(workflow_state="deleted", updated_at=utc("2026-10-20"))
    site.submission(workflow_state="deleted", submitted_at="2026-09-30 10:00")
    assert site("platform_ews__submissions", "submitted_at") == ["2026-09-30 10:00"]


@pytest.mark.parametrize(
    ("times", "known"),
    [
        ({"graded_at": "2026-10-05"}, (None, None)),
        ({"graded_at": "2026-10-05", "posted_at": "2026-10-09"}, ("2026-10-09 00:00", 40)),
        ({"graded_at": "2026-10-20", "posted_at": "2026-10-09"}, ("2026-10-20 00:00", 40)),
        ({"graded_at": "2026-10-05", "posted_at": "2026-11-02"}, (None, None)),
    ],
)
def test_a_mark_is_known_once_it_is_both_given_and_posted(site, times, known):
    site.submission(submitted_at="2026-09-30", score=40, **times)
    assert site(*MARKS) == [known]


def test_work_on_paper_has_a_mark_and_no_hand_in(site):
    site.submission(score=35, posted_at="2026-10-09")
    assert site("platform_ews__submissions", "submitted_at, score") == [(None, 35)]


def test_the_mark_for_missing_work_is_no_hand_in_and_no_score_for_a_late_one(site):
    site.submission(score=25, posted_at="2026-10-02", late_policy_status="missing")
    site.submission(BOB, score=0, posted_at="2026-10-02", submitted_at="2026-10-08")
    assert site("platform_ews__submissions", "student_id, submitted_at, status, score") == [
        *(("ann", None, "missing", None), ("bob", "2026-10-08 00:00", None, None))
    ]


def test_excused_work_is_excused_from_when_the_teacher_said_so(site):
    site.submission(excused=True, graded_at="2026-10-03 09:00")
    found = site("platform_ews__submissions", "status, marked_at")
    assert found == [("excused", "2026-10-03 09:00")]


def test_unpublished_deleted_and_ungraded_work_is_not_set(site):
    site.assignment(2, workflow_state="unpublished")
    site.assignment(3, workflow_state="deleted")
    site.assignment(4, submission_types="{not_graded}")
    site.assignment(5, parent_assignment_id=1)
    assert site("platform_ews__assessments", "assessment_id") == ["1"]


def test_both_kinds_of_quiz_are_quizzes(site):
    site.assignment(2, submission_types='["online_quiz"]')
    site.assignment(3, submission_types="{external_tool}")
    site.submission(assignment_id=2, submitted_at="2026-09-03", quiz_submission_id=9)
    site.submission(assignment_id=3, cached_quiz_lti=True)
    times = {"started_at": "2026-09-03 09:58:50", "finished_at": "2026-09-03 10:03:10"}
    site.add("quiz_submissions", id=9, **times)
    assert site("platform_ews__assessments", "assessment_id", "kind = 'quiz'") == ["2", "3"]
    assert site("platform_ews__submissions", "seconds_spent") == [260]


def test_groups_weigh_their_work_only_if_the_course_says_so(site):
    site.add("assignment_groups", id=1, group_weight=40)
    site.essay.update(assignment_group_id=1)
    site.assignment(2, assignment_group_id=1, points_possible=150)
    site.assignment(3, assignment_group_id=1, omit_from_final_grade=True)
    weights = "platform_ews__assessments", "assessment_id, weight"
    assert site(*weights) == [("1", 50), ("2", 150), ("3", 0)]
    site.course.update(group_weighting_scheme="percent")
    assert site(*weights) == [("1", 10), ("2", 30), ("3", 0)]


def test_an_event_is_a_minute_of_a_students_own_requests(site):
    for time in ("23:30:01", "23:30:02", "23:31:00"):
        site.request(f"2026-09-10 {time}", web_application_controller="files")
    site.request(real_user_id=13)
    site.request(user=13)
    site.request(user=None)
    site.request(course_id=None)
    site.request(web_application_action="ping")
    found = site("platform_ews__activity", "occurred_at, kind, events")
    assert found == [("2026-09-10 00:00", "resource", 2)]
    assert dict(site("platform_ews__tally", "fate, events")) == {
        **{"used": 2, "acting_as": 1, "not_student": 1, "system": 1, "site": 1, "polling": 1}
    }
