# The event log is too large to read every night. Which files need reading depends on the terms, so
# the two models that open them are here and not among the sources.
models:
  - name: int_ews__activity_calendar
    description: >
      One row per term and day, with the period that the day's events are summed into. A period is
      a day until the term ends. After that it is at most a week, and never straddles a cut-off.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, calendar_date]}

  - name: int_ews__activity_basis
    description: >
      One row: a hash of everything but the log that its sums depend on. When it changes, as with
      a new checkpoint or the end of a term, every file is summed again.

  - name: int_ews__summed_files
    description: One row per activity file that an earlier build summed on today's basis.

  - name: files_ews__unchanged_activity
    description: One row per activity file whose sums from an earlier build still hold.
    config: &from_files
      materialized: ews_python
      enabled: "{{ var('ews_source', '') == 'files' }}"

  - name: files_ews__activity
    description: One row per event, or day's total, in the other files, or per problem in reading them.
    config:
      <<: *from_files
      meta: {read_in_place: true}

  - name: stg_ews__activity
    description: >
      One row per user, module, term, period and source file, with any read problem apart. It
      holds every date, so that it need not be summed again each night; the features read only the
      periods that end by their cut-off.

  - name: int_ews__matched_activity
    description: One row per row of stg_ews__activity that names a user, module and term, with those ids matched.

  - name: int_ews__logged_enrolments
    description: >
      One row per student, module and term in the log, with all that the checks need of it, so that
      they share one pass.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, module_id, term_id]}
