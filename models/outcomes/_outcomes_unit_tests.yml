unit_tests:
  - name: a_student_is_enrolled_while_any_row_is_and_since_the_first
    model: int_ews__spells
    config: &self_test {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('stg_ews__enrolments')
        format: csv
        rows: |
          enrolment_key,known_on,withdrawn_on,credits
          1,2024-01-01,,3
          1,2024-01-10,2024-02-01,0
          2,2024-01-01,2024-02-01,4
          2,2024-02-03,,3
          3,2024-01-01,2024-02-01,3
          3,2024-03-01,,3
    expect:
      rows:
        - {enrolment_key: 1, known_on: 2024-01-01, enrolled_on: 2024-01-01, withdrawn_on: null, credits: 3}
        - {enrolment_key: 1, known_on: 2024-01-10, enrolled_on: 2024-01-01, withdrawn_on: null, credits: 3}
        - {enrolment_key: 2, known_on: 2024-01-01, enrolled_on: 2024-01-01, withdrawn_on: 2024-02-01, credits: 4}
        - {enrolment_key: 2, known_on: 2024-02-03, enrolled_on: 2024-01-01, withdrawn_on: null, credits: 3}
        - {enrolment_key: 3, known_on: 2024-01-01, enrolled_on: 2024-01-01, withdrawn_on: 2024-02-01, credits: 3}
        - {enrolment_key: 3, known_on: 2024-03-01, enrolled_on: 2024-03-01, withdrawn_on: null, credits: 3}

  - name: a_band_follows_mark_then_grade_and_a_late_withdrawal_is_at_risk
    model: int_ews__results
    config: *self_test
    given:
      - input: ref('stg_ews__enrolments')
        format: csv
        rows: |
          enrolment_key,result_known_on,final_mark,final_grade,withdrawn_on,is_undated_withdrawal
          1,2024-05-15,59.9,a,,false
          2,2024-05-15,60,,,false
          3,2024-05-15,80,,,false
          4,2024-05-15,,a,,false
          5,2024-05-15,,,2024-01-14,false
          6,2024-05-15,90,,2024-01-15,false
          7,2024-05-15,,,,false
      - input: ref('int_ews__spells')
        format: csv
        rows: |
          enrolment_key,known_on,starts_on,withdrawn_on
          1,2023-12-01,2024-01-01,
          2,2023-12-01,2024-01-01,
          3,2023-12-01,2024-01-01,
          4,2023-12-01,2024-01-01,
          5,2023-12-01,2024-01-01,2024-01-14
          6,2023-12-01,2024-01-01,2024-01-15
          7,2023-12-01,2024-01-01,
      - input: ref('stg_ews__grades')
        rows: [{grade: a, outcome: high, mark: 92}]
    expect:
      rows:
        - {enrolment_key: 1, band: at_risk, known_on: 2024-05-15}
        - {enrolment_key: 2, band: middle, known_on: 2024-05-15}
        - {enrolment_key: 3, band: high, known_on: 2024-05-15}
        - {enrolment_key: 4, band: high, known_on: 2024-05-15}
        - {enrolment_key: 5, band: null, known_on: 2024-01-14}
        - {enrolment_key: 6, band: at_risk, known_on: 2024-01-15}

  - name: a_cohort_with_only_withdrawals_placeholder_grades_and_a_few_marks_is_not_finished
    model: int_ews__cohorts
    config: *self_test
    given:
      - input: ref('int_ews__spells')
        format: csv
        rows: |
          enrolment_key,module_id,term_id,known_on,ends_on,withdrawn_on
          1,m,marked,2012-01-01,2012-05-01,
          2,m,marked,2012-01-01,2012-05-01,
          3,m,waiting,2012-01-01,2012-05-01,2012-03-01
          4,m,waiting,2012-01-01,2012-05-01,
          5,m,waiting,2012-01-01,2012-05-01,
          6,m,waiting,2012-01-01,2012-05-01,
      - input: ref('int_ews__results')
        format: csv
        rows: |
          enrolment_key,outcome,band,known_on
          1,middle,middle,2012-05-10
          2,at_risk,at_risk,2012-05-20
          3,withdrawn,at_risk,2012-03-01
          4,high,high,2012-05-10
          5,none,,2012-05-10
          6,none,,2012-05-10
    expect:
      rows: [{term_id: marked, finished_on: 2012-05-20}]

  - name: a_term_is_no_fold_until_an_earlier_one_had_finished
    model: int_ews__folds
    config: *self_test
    given:
      - input: ref('int_ews__example_days')
        format: csv
        rows: |
          term_id,checkpoint,cutoff_date
          first,start,2024-01-01
          too_soon,start,2024-06-01
          tested,start,2024-06-02
          running,start,2025-01-01
      - input: ref('int_ews__cohorts')
        format: csv
        rows: |
          term_id,finished_on
          first,2024-06-01
          too_soon,2024-12-01
          tested,2024-12-01
      - input: ref('int_ews__spells')
        format: csv
        rows: |
          term_id,known_on
          first,2023-01-01
          too_soon,2023-01-01
          tested,2023-01-01
          running,2023-01-01
    expect:
      rows:
        - {term_id: tested}
