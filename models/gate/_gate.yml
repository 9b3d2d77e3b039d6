models:
  - name: int_ews__audit_rounds
    description: >
      One row per version and checkpoint with a backtest, and the number of the audit that it
      should have. That rises when a refit is forced, or when an attribute has been filled in for
      over 5% of its rows.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint]}

  - name: int_ews__audit_subjects
    description: >
      One row per version, checkpoint, list and attribute, pair or context that should have an
      audit.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, capacity, attribute]}

  - name: int_ews__due_audits
    description: One row per subject that has not had its audit yet.

  - name: int_ews__audited_flags
    description: >
      One row per list and walk-forward prediction of a version with an audit still to make.

  - name: stored_ews__audits
    description: >
      One row per version, checkpoint, audit, list, scope, attribute and group: figures only, with no verdict.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, audit_number, capacity, scope, attribute, group_value]}

  - name: int_ews__judged_audits
    description: >
      One row per stored audit row of today's lists, with its verdict under today's limit.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, scope_name, attribute, group_value]}

  - name: int_ews__quality_checks
    description: One row per version and check of its usefulness that blocks or warns.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, check_name]}

  - name: int_ews__decisions
    description: One row per version, with today's decision.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: int_ews__audit_evidence
    description: >
      One row per version, checkpoint, list and attribute: the audit that stands, and how much of
      the attribute it could see.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, capacity, attribute]}

  - name: int_ews__lost_attributes
    description: >
      One row per version and attribute that it was audited on much less than those before it.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, check_name]}
