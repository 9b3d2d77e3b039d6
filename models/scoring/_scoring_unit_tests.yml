unit_tests:
  - name: in_term_scores_whoever_is_active_after_day_0_and_start_before
    model: int_ews__scoring_rows
    config: &self_test {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - &points
        input: ref('int_ews__point_features')
        format: csv
        rows: |
          point_key,enrolment_key,student_id,term_id,term_day
          10,1,stays,running,0
          11,1,stays,running,30
          21,2,joined_late,running,30
          30,3,left,running,0
          40,4,registered,coming,0
          50,5,finished,past,30
          61,6,left_on_no_date,running,30
      - &spells
        input: ref('int_ews__spells')
        rows: [{enrolment_key: 6, has_left: true}]
      - &days
        input: ref('int_ews__scoring_days')
        format: csv
        rows: |
          term_id,term_day,is_today
          running,0,false
          running,30,true
          coming,0,true
          past,30,false
      - input: ref('int_ews__serving_models')
        rows:
          - {checkpoint: start, model_version: s}
          - {checkpoint: in_term, model_version: i}
    expect:
      rows:
        - {student_id: stays, term_day: 30, model_version: i}
        - {student_id: joined_late, term_day: 30, model_version: i}
        - {student_id: registered, term_day: 0, model_version: s}

  - name: without_an_approved_in_term_model_start_scores_all_term
    model: int_ews__scoring_rows
    config: *self_test
    given:
      - *points
      - *spells
      - *days
      - input: ref('int_ews__serving_models')
        rows:
          - {checkpoint: start, model_version: s}
    expect:
      rows:
        - {student_id: stays, term_day: 0, model_version: s}
        - {student_id: joined_late, term_day: 30, model_version: s}
        - {student_id: registered, term_day: 0, model_version: s}
