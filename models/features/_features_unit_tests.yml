unit_tests:
  - name: history_ends_before_the_cutoff_date_and_is_weighted_by_credits
    model: int_ews__history_features
    config: &self_test {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('int_ews__scoring_points')
        format: csv
        rows: |
          point_key,enrolment_key,student_key,module_id,starts_on,cutoff_date
          1,10,1,law,2024-09-01,2024-09-01
          2,20,2,law,2024-09-01,2024-09-01
      - input: ref('int_ews__results')
        format: csv
        rows: |
          enrolment_key,student_key,module_id,starts_on,known_on,superseded_on,credits,final_mark,outcome,band
          11,1,art,2024-01-01,2024-06-01,,30,80,high,high
          12,1,law,2024-01-01,2024-06-01,2024-09-01,10,40,at_risk,at_risk
          12,1,law,2024-01-01,2024-09-01,,10,60,middle,middle
          13,1,maths,2024-09-01,2024-08-31,,10,,withdrawn,at_risk
    expect:
      rows:
        - {point_key: 1, cumulative_gpa: 70, last_term_gpa: 70, prior_passes: 1, prior_fails: 1, earlier_attempts: 1}
        - {point_key: 2, cumulative_gpa: null, last_term_gpa: null, prior_passes: 0, prior_fails: 0, earlier_attempts: 0}

  - name: work_is_not_missed_if_due_before_joining_or_handed_in_by_nobody
    model: int_ews__work
    config: *self_test
    given:
      - input: ref('int_ews__scoring_points')
        format: csv
        rows: |
          point_key,cohort_key,enrolment_key,student_id,joined_on,cutoff_date,has_platform_evidence
          1,1,1,marked,2024-01-01,2024-03-01,true
          2,1,2,unmarked,2024-01-01,2024-03-01,true
          3,1,3,late_joiner,2024-02-10,2024-03-01,true
      - input: ref('int_ews__set_work')
        format: csv
        rows: |
          enrolment_key,assessment_id,due_on,submitted_on,is_set,is_optional,is_doubtful,is_timed
          1,essay,2024-02-01,2024-02-01,true,false,false,true
          2,essay,2024-02-01,2024-02-03,true,false,false,true
          3,essay,2024-02-01,,true,false,false,true
          1,cancelled,2024-02-20,,true,false,false,true
          2,cancelled,2024-02-20,,true,false,false,true
          3,cancelled,2024-02-20,,true,false,false,true
      - input: ref('int_ews__counted_scores')
        format: csv
        rows: |
          assessment_id,student_id,known_on,score
          essay,marked,2024-02-29,70
          essay,unmarked,2024-03-01,90
    expect:
      rows:
        - {point_key: 1, assessment_id: essay, is_due: true, score: 70}
        - {point_key: 2, assessment_id: essay, is_due: true, score: null}
        - {point_key: 3, assessment_id: essay, is_due: false, score: null}
        - {point_key: 1, assessment_id: cancelled, is_due: false, score: null}
        - {point_key: 2, assessment_id: cancelled, is_due: false, score: null}
        - {point_key: 3, assessment_id: cancelled, is_due: false, score: null}

  - name: work_without_a_trace_is_too_thin_and_neither_is_no_contact
    model: int_ews__observation
    config: *self_test
    given:
      - input: ref('int_ews__scoring_points')
        format: csv
        rows: |
          point_key,cohort_key,has_platform_evidence
          1,1,true
          2,1,true
          3,1,true
          4,1,true
          5,2,true
          6,1,true
      - input: ref('int_ews__activity_totals')
        rows:
          - {point_key: 1, active_days: 50}
          - {point_key: 2, active_days: 3}
          - {point_key: 3, active_days: 3}
          - {point_key: 6, active_days: 1}
      - input: ref('int_ews__coursework_features')
        format: csv
        rows: |
          point_key,work_due,work_handed_in
          1,3,3
          2,3,3
          3,3,0
          4,3,0
          5,3,0
          6,3,0
    expect:
      rows:
        - {point_key: 1, observation: observed}
        - {point_key: 2, observation: too_thin}
        - {point_key: 3, observation: observed}
        - {point_key: 4, observation: no_contact}
        - {point_key: 5, observation: module_not_logged}
        - {point_key: 6, observation: no_contact}

  - name: an_unobserved_student_is_null_and_nobodys_peer
    model: int_ews__engagement_features
    config: *self_test
    given:
      - input: ref('int_ews__scoring_points')
        format: csv
        rows: |
          point_key,cohort_key,starts_on,joined_on,cutoff_date
          1,1,2024-01-01,2024-01-01,2024-03-01
          2,1,2024-01-01,2024-01-01,2024-03-01
          3,1,2024-01-01,2024-01-01,2024-03-01
      - input: ref('int_ews__silences')
        rows: [{point_key: 1}, {point_key: 2}, {point_key: 3}]
      - input: ref('int_ews__observation')
        rows:
          - {point_key: 1, observation: observed}
          - {point_key: 2, observation: observed}
          - {point_key: 3, observation: too_thin}
      - input: ref('int_ews__activity_totals')
        rows:
          - {point_key: 1, active_days: 30, events: 90}
          - {point_key: 2, active_days: 20, events: 50}
          - {point_key: 3, active_days: 1, events: 1}
    expect:
      rows:
        - {point_key: 1, activity_percentile: 0.75, engagement_status: typical}
        - {point_key: 2, activity_percentile: 0.25, engagement_status: typical}
        - {point_key: 3, activity_percentile: null, engagement_status: not_observed}

  - name: a_day_scores_those_who_had_enrolled_and_not_yet_left
    model: int_ews__scoring_points
    config: *self_test
    overrides:
      macros: {ews_stop_on_input_errors: ""}
    given:
      - input: ref('ews__input_problems')
        rows: []
      - input: ref('int_ews__due_days')
        rows:
          - {term_id: t, term_day: 10, cutoff_date: 2024-01-11, day_key: 0, is_due: true, is_whole: true}
      - input: ref('int_ews__spells')
        format: csv
        rows: |
          student_id,term_id,programme_id,known_on,withdrawn_on,replaced_on
          stays,t,law,2023-12-01,,
          joined_yesterday,t,law,2024-01-10,,
          joins_today,t,law,2024-01-11,,
          left_yesterday,t,law,2023-12-01,2024-01-10,
          leaves_today,t,law,2023-12-01,2024-01-11,
          moved,t,law,2023-12-01,,2024-01-05
          moved,t,art,2024-01-05,,
    expect:
      rows:
        - {student_id: stays, programme_id: law}
        - {student_id: joined_yesterday, programme_id: law}
        - {student_id: leaves_today, programme_id: law}
        - {student_id: moved, programme_id: art}

  - name: two_silent_weeks_are_a_stop_only_against_a_habit_or_a_deadline_while_the_class_is_active
    model: int_ews__silences
    config: *self_test
    given:
      - input: ref('int_ews__scoring_points')
        format: csv
        rows: |
          point_key,student_key,cohort_key,joined_on,cutoff_date,has_platform_evidence
          1,1,1,2024-01-01,2024-03-01,true
          2,2,1,2024-01-01,2024-03-01,true
          3,3,1,2024-01-01,2024-03-01,true
          4,4,1,2024-01-01,2024-03-01,true
          5,5,1,2024-01-01,2024-03-01,true
          6,6,1,2024-01-01,2024-03-01,true
          7,7,1,2024-01-01,2024-03-01,true
          8,8,1,2024-01-01,2024-03-01,true
          9,9,2,2024-01-01,2024-03-01,true
          10,10,2,2024-01-01,2024-03-01,true
          11,11,2,2024-01-01,2024-03-01,true
      - input: ref('int_ews__activity_totals')
        format: csv
        rows: |
          point_key,active_days,last_active_on
          1,20,2024-02-08
          2,20,2024-02-08
          3,2,2024-02-08
          4,2,2024-02-08
          5,20,2024-02-29
          6,20,2024-02-29
          7,20,2024-02-29
          8,20,2024-02-29
          9,20,2024-02-08
          10,20,2024-02-08
          11,20,2024-02-29
      - input: ref('int_ews__work')
        format: csv
        rows: |
          point_key,is_due,due_on,submitted_on,days_ago
          2,true,2024-02-20,2024-02-20,10
          4,true,2024-02-20,,
    expect:
      rows:
        - {point_key: 1, is_stopped: true}  # A regular who has gone.
        - {point_key: 2, is_stopped: false}  # One who still hands work in.
        - {point_key: 3, is_stopped: false}  # Offline, with nothing due.
        - {point_key: 4, is_stopped: true}  # Offline, and has let a deadline go by.
        - {point_key: 5, is_stopped: false}
        - {point_key: 6, is_stopped: false}
        - {point_key: 7, is_stopped: false}
        - {point_key: 8, is_stopped: false}
        - {point_key: 9, is_stopped: false}  # Most of the class is away.
        - {point_key: 10, is_stopped: false}
        - {point_key: 11, is_stopped: false}
