{#
    Every table and column that a connector reads, by the maker's names. Nothing else is read. A column
    is a whole number unless a type follows its colon, and is optional after the bar. A table may have:
      without   what is lost if it is absent, which is blank for a plug-in's. Without this, it must exist
      rows      which of its rows are kept
      redact    what stands in for a column that can hold personal text
      signs     columns that tell Canvas's files of this table from those of the tables after it
#}
{% macro ews_platform_layout(platform) %}
    {% set grade = 'itemid userid finalgrade:number timemodified | hidden excluded rawgrademax:number' %}
    {% set no_roles = 'nobody is known as a student but from your own enrolments' %}
    {% set tables = {
        'moodle': {
            'logstore_standard_log': {
                'columns': 'eventname:text courseid userid timecreated'
                    ~ ' | realuserid origin:text anonymous contextlevel objectid relateduserid other:text',
                'redact': {'other': "case when position('user_enrolment_deleted' in eventname) > 0 then other end"},
                'is_log': true,
            },
            'course': {'columns': 'id | shortname:text idnumber:text startdate enddate relativedatesmode'},
            'user': {'columns': 'id | idnumber:text'},
            'enrol': {'columns': 'id courseid | status:text timemodified'},
            'user_enrolments': {'columns': 'enrolid userid | status:text timestart timeend timecreated timemodified'},
            'context': {'columns': 'id contextlevel instanceid | path:text', 'without': no_roles},
            'role_assignments': {'columns': 'roleid contextid userid', 'without': no_roles},
            'role': {'columns': 'id | archetype:text shortname:text', 'without': 'only gradebookroles tells students from staff'},
            'config': {
                'columns': 'name:text value:text', 'rows': "name = 'gradebookroles'",
                'without': 'students are those whose role has the archetype student',
            },
            'modules': {'columns': 'id name:text', 'without': 'hidden and restricted work is owed by everyone'},
            'course_modules': {
                'columns': 'module instance | visible deletioninprogress availability:text',
                'redact': {'availability': "case when position('profile' in availability) > 0 then 'profile' else availability end"},
                'without': 'hidden and restricted work is owed by everyone',
            },
            'groups': {'columns': 'id courseid', 'without': 'only groups that handed in work are known'},
            'groups_members': {'columns': 'groupid userid', 'without': "a group's work and deadlines reach nobody"},
            'groupings_groups': {'columns': 'groupingid groupid', 'without': 'work for a grouping reaches nobody'},
            'assign': {
                'columns': 'id course duedate | cutoffdate grade:number teamsubmission teamsubmissiongroupingid',
                'without': 'assignments have no deadlines',
            },
            'assign_submission': {
                'columns': 'assignment userid status:text timemodified | id groupid',
                'without': 'an assignment is known only by its mark',
            },
            'assign_overrides': {'columns': 'assignid userid groupid duedate | sortorder', 'without': 'overrides are unknown'},
            'assign_user_flags': {'columns': 'assignment userid extensionduedate', 'without': 'extensions are unknown'},
            'quiz': {'columns': 'id course timeclose | grade:number duedate', 'without': 'quizzes have no deadlines'},
            'quiz_attempts': {
                'columns': 'quiz userid state:text timefinish | preview timestart', 'without': 'a quiz is known only by its mark',
            },
            'quiz_overrides': {'columns': 'quiz userid groupid timeclose | duedate', 'without': 'overrides are unknown'},
            'grade_categories': {'columns': 'id parent aggregation', 'without': 'categories do not weigh their work'},
            'grade_items': {
                'columns': 'id courseid itemtype:text itemmodule:text iteminstance grademax:number | categoryid itemnumber'
                    ~ ' gradetype aggregationcoef:number aggregationcoef2:number hidden timemodified',
                'without': 'there are no marks',
            },
            'grade_items_history': {
                'columns': 'oldid timemodified hidden | id action grademax:number',
                'without': 'a mark that was hidden for a time counts from when it was given',
            },
            'grade_grades': {'columns': grade, 'without': 'there are no marks but those in the grade history'},
            'grade_grades_history': {
                'columns': grade ~ ' id action', 'without': "only today's marks are known, and none of anyone who was unenrolled",
            },
            'attendance': {'columns': 'id course', 'without': ''},
            'attendance_sessions': {'columns': 'id attendanceid sessdate | lasttaken statusset', 'without': ''},
            'attendance_statuses': {'columns': 'id attendanceid grade:number | setnumber visible deleted', 'without': ''},
            'attendance_log': {'columns': 'sessionid studentid statusid | timetaken', 'without': ''},
        },
        'canvas': {
            'web_logs': {
                'columns': 'timestamp:timestamp user_id course_id'
                    ~ ' | real_user_id quiz_id discussion_id web_application_controller:text web_application_action:text',
                'signs': ['timestamp'], 'is_log': true, 'without': 'there is no new activity',
            },
            'courses': {
                'columns': 'id enrollment_term_id | course_code:text start_at:timestamp conclude_at:timestamp'
                    ~ ' group_weighting_scheme:text',
                'signs': ['course_code', 'enrollment_term_id'],
            },
            'enrollments': {
                'columns': 'id user_id course_id type:text workflow_state:text'
                    ~ ' | course_section_id sis_pseudonym_id created_at:timestamp updated_at:timestamp completed_at:timestamp',
                'signs': ['course_section_id', 'type'],
            },
            'submissions': {
                'columns': 'assignment_id user_id workflow_state:text submitted_at:timestamp score:number posted_at:timestamp'
                    ~ ' | graded_at:timestamp cached_due_date:timestamp excused:boolean late_policy_status:text'
                    ~ ' cached_quiz_lti:boolean quiz_submission_id',
                'signs': ['assignment_id', 'user_id', 'course_id'], 'without': 'there are no hand-ins or marks',
            },
            'assignments': {
                'columns': 'id context_id workflow_state:text due_at:timestamp points_possible:number | submission_types:text'
                    ~ ' grading_type:text assignment_group_id omit_from_final_grade:boolean only_visible_to_overrides:boolean'
                    ~ ' parent_assignment_id',
                'signs': ['submission_types'], 'without': 'there is no coursework',
            },
            'assignment_groups': {
                'columns': 'id group_weight:number', 'signs': ['group_weight'], 'without': 'work is weighed by its points',
            },
            'quiz_submissions': {
                'columns': 'id started_at:timestamp finished_at:timestamp', 'signs': ['quiz_id', 'user_id', 'started_at'],
                'without': 'time on quizzes is unknown',
            },
            'scores': {
                'columns': 'enrollment_id course_score:boolean final_score:number | override_score:number',
                'signs': ['course_score'], 'without': 'there are no course totals',
            },
            'pseudonyms': {
                'columns': 'id user_id sis_user_id:text | workflow_state:text', 'signs': ['user_id', 'sis_user_id'],
                'without': 'students are matched only by student_aliases',
            },
            'course_sections': {
                'columns': 'id | nonxlist_course_id', 'signs': ['course_id', 'name'],
                'without': 'a cross-listed section belongs to the course that it was moved to',
            },
            'enrollment_terms': {
                'columns': 'id start_at:timestamp end_at:timestamp | name:text sis_source_id:text',
                'signs': ['name', 'start_at', 'end_at'], 'without': "a course's term is known only by its own dates",
            },
        },
    }.get(platform, {}) %}

    {% for table in tables.values() %}
        {% set types, required = {}, [] %}
        {% for column in table.columns.replace('|', '').split() %}
            {% set name, _, type = column.partition(':') %}
            {% do types.update({name: type or 'bigint'}) %}
            {% do required.append(name) if column in table.columns.split('|')[0].split() %}
        {% endfor %}
        {% do table.update({'types': types, 'required': required}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
