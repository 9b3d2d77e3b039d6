models:
  - name: stg_ews__terms
    description: One row per term.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id]}

  - name: stg_ews__grades
    description: >
      One row per grade: the institution's own, and the default ones that it does not overrule.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [grade]}

  - name: stg_ews__enrolments
    description: >
      One row per distinct enrolment record known before the as-of date. A withdrawal or result
      that was not yet known is blank.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [enrolment_key, known_on, result_known_on]}

  - name: stg_ews__assessments
    description: One row per assessment.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [assessment_id]}

  - name: stg_ews__submissions
    description: >
      One row per attempt and marking, handed in before the as-of date, with its score out of 100
      if that was known.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [assessment_id, student_id, submitted_at, score_known_on]}

  - name: stg_ews__activity
    description: >
      One row per user, module, term, period and source file, with any read problem apart. It
      holds every date, so that it need not be summed again each night; the features read only the
      periods that end by their cut-off.

  - name: stg_ews__signals
    description: One row per dated value of one of the institution's own signals.

  - name: stg_ews__student_attributes
    description: One row per student and attribute. Only the audit and the remedies read it.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, attribute]}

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

  - name: int_ews__activity_calendar
    description: >
      One row per term and day, with the period that the day's events are summed into. A period is
      at most a week, and never straddles a cut-off.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, calendar_date]}

  - name: int_ews__activity_basis
    description: >
      One row: a hash of everything but the log that its sums depend on. When it changes, as with
      a new term or checkpoint, every file is summed again.

  - name: int_ews__summed_files
    description: One row per activity file that an earlier build summed on today's basis.

  - name: int_ews__spells
    description: >
      One row per enrolment and spell. A re-enrolment starts a new spell, which replaces the last.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [enrolment_key, known_on]}

  - name: int_ews__results
    description: >
      One row per enrolment and change of its outcome, with the dates between which that outcome
      was the latest known.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [enrolment_key, known_on, outcome]}

  - name: int_ews__cohorts
    description: >
      One row per finished module and term, with the date by which its results, and its term's,
      were nearly all in.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [module_id, term_id]}
