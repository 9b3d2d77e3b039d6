models:
  - name: int_ews__contact_comparisons
    description: >
      One row per student, finished term and day on which someone was first contacted, while they
      had not been contacted before.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, term_id, contacted_on]}

  - name: int_ews__module_norms
    description: >
      One row per current term and module, with how its past students fared from this point on.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, module_id]}

  - name: int_ews__vendor_flags
    description: >
      One row per enrolment, checkpoint and day of the backtest that the vendor covers, with its
      flag and ours.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint, student_id, class_name, as_of_date]}
