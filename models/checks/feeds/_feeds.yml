# The feed rule: the past does not shrink. docs/operations.md gives it in words.
models:
  - name: int_ews__enrolment_traces
    description: One row per enrolment, with how much each input holds about it.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, module_id, term_id]}

  - name: int_ews__input_counts
    description: One row per watched amount and term, module of a term, or group in a term.
    data_tests: &by_key
      - early_warning.ews_internal_grain:
          arguments: {columns: [count_key]}

  - name: int_ews__input_fingerprints
    description: >
      One row per optional column, small input and signal, with its filled cells, and per hashed
      sum of a term's results or of an attribute.
    data_tests: *by_key

  - name: int_ews__stalled_groups
    description: >
      One row per feed, running term and group that has gone silent while its classmates have not.

  - name: int_ews__input_oddities
    description: One row per scale of marks, set of unmatched ids, stalled group or mass exit that looks broken by itself.
    data_tests: *by_key

  - name: int_ews__compared_counts
    description: One row per count of today or of an earlier good build, with the two side by side.
    config: {materialized: ephemeral}

  - name: int_ews__input_changes
    description: >
      One row per count, with whether it shows a broken feed, and what the next build will be held to.
    data_tests: *by_key

  - name: int_ews__feed_problems
    description: One row per kind of loss or change, with its worst case in words.
