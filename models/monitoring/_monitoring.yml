models:
  - name: int_ews__drift_days
    description: One row per running term and day of an earlier term that it is compared with.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, reference_term_id, reference_day]}

  - name: int_ews__compared_features
    description: One row per scoring point on the days that drift compares.

  - name: int_ews__feature_profiles
    description: >
      One row per term, scoring day and feature: how often it had a value, its mean and its spread.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, term_day, feature]}

  - name: int_ews__term_profiles
    description: One row per term, scoring day, measure and subject that drift compares.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, term_day, measure, subject]}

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

  - name: int_ews__drift_references
    description: >
      One row per term in progress, measure, subject and earlier term, with the value nearest to
      today's that the earlier term had around this point.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, measure, subject, reference_term_id]}

  - name: int_ews__live_outcomes
    description: >
      One row per enrolment of a finished cohort, checkpoint and build that is judged: the answer
      published, and the result.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [enrolment_key, checkpoint, as_of_date]}

  - name: int_ews__audit_alerts
    description: >
      One row per thing in the audit that blocks nothing, and that a person should act on.

  - name: int_ews__gap_alerts
    description: >
      One row per group that the published flags, the flags of leavers or the advisers have
      overlooked.
