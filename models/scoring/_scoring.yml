models:
  - name: int_ews__serving_models
    description: One row per model that has an approved version.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint]}

  - name: int_ews__scores
    description: One row per scoring row, with its answer and its reasons.
    config: {materialized: ews_python}
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: stored_ews__input_counts
    description: >
      One row per build that published and count of the inputs that it moved, or change that it
      accepted. A group is stored as a hash, and a small one not at all.

  - name: int_ews__scoring_rows
    description: >
      One row per active enrolment, with the version that scores it and the features that it reads:
      `in_term` after day 0 if a version of it is approved, and otherwise `start`.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, module_id, term_id]}

  - name: int_ews__scoring_signals
    description: One row per signal of a scoring row.

  - name: int_ews__publications
    description: >
      One row per enrolment and day published, with the answer of that day's last build.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, module_id, term_id, as_of_date]}
