models:
  - name: int_ews__live_outcomes
    description: >
      One row per enrolment of a finished cohort and checkpoint: the last answer published, and
      the result.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, module_id, term_id, checkpoint]}

  - name: int_ews__feature_profiles
    description: >
      One row per term, checkpoint and feature: how often it had a value, its mean and its spread.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, checkpoint, feature]}

  - name: int_ews__term_profiles
    description: One row per term, checkpoint, measure and subject that drift compares.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, checkpoint, measure, subject]}

  - name: int_ews__gate_alerts
    description: One row per block or warning on a version that is in use or proposed.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [topic, message]}

  - name: int_ews__override_alerts
    description: One row per override that does nothing or is about to expire.

  - name: int_ews__data_alerts
    description: One row per warning about inputs, drift, live gaps and pooling.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [topic, message]}
