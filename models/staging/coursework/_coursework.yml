# Everything about coursework that does not depend on a cut-off.
models:
  - name: stg_ews__assessments
    description: One row per assessment. An odd value is blank.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [assessment_id]}

  - name: int_ews__submission_rows
    description: >
      One row per distinct row of submissions, whatever its date, with what is odd about it and
      whether it says submitted, missing or excused, or cannot be told.

  - name: stg_ews__submissions
    description: >
      One row per attempt and marking, handed in before the as-of date, with its score out of 100
      if that was known. Where the time of a hand-in is not recorded, a date stands in for it.

  - name: int_ews__counted_scores
    description: >
      One row per student, assessment and day on which a mark came, with the score that counted
      from then until the next.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [assessment_id, student_id, known_on]}

  - name: int_ews__set_work
    description: >
      One row per enrolment and assessment that was set for the student or that they handed in,
      with their own deadline and first hand-in.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [enrolment_key, assessment_id]}
