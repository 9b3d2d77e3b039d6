models:
  - name: int_ews__contact_standing
    description: >
      One row per student who has been contacted, and whether that is recent enough to leave them
      be.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id]}

  - name: int_ews__student_trends
    description: >
      One row per student and current term, with what was published of them today, last time, a
      week ago and when they were last contacted.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, term_id]}

  - name: int_ews__caseloads
    description: >
      One row per scored student, with their adviser and their place on the lists, if any.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id]}
