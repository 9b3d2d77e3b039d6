models:
  - name: stg_ews__terms
    description: One row per term that has usable dates.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id]}

  - name: stg_ews__grades
    description: >
      One row per grade: the institution's own, and the default ones that it does not overrule.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [grade]}

  - name: stg_ews__student_aliases
    description: One row per alias, with the student that it leads to, or none if that is in doubt.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [alias_id]}

  - name: stg_ews__ids
    description: >
      One row per id column and spelling, with the id that it stands for. A spelling matches in any
      case, unless two ids differ in nothing else.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [id_column, spelling]}

  - name: int_ews__enrolment_rows
    description: One row per distinct row of enrolments, whatever its date, with what is odd about it.

  - name: stg_ews__enrolments
    description: >
      One row per section or regrade of an enrolment known before the as-of date. An odd value, and
      a withdrawal or result that was not yet known, is blank.

  - name: stg_ews__signals
    description: One row per dated value of one of the institution's own signals.

  - name: stg_ews__student_attributes
    description: One row per student and group of each attribute. Only the audit and the remedies read it.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, attribute, group_value]}
          config: {where: not is_refused}

  - name: stg_ews__persistence
    description: One row per student and term, once it is known whether they came back.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, term_id]}

  - name: stg_ews__fairness_overrides
    description: One row per distinct override, whether or not it is complete and in date.

  - name: int_ews__checkpoints
    description: One row per term and checkpoint that falls within it.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, checkpoint]}

  - name: stg_ews__vendor_predictions
    description: One row per prediction by the vendor, with its flag or band as one of our bands.

  - name: int_ews__sample_days
    description: >
      One row per term and day on which it will be learned from and tested, once it has finished.
      The days depend on nothing but the term's name and dates.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, term_day]}
