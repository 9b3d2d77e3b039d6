models:
  - name: int_ews__spells
    description: >
      One row per enrolment and spell. Each added section or return starts a spell, which replaces the last.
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

  - name: int_ews__example_days
    description: One row per model, finished term and day that gives the model examples.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint, term_id, term_day]}

  - name: int_ews__folds
    description: >
      One row per model and term that it is tested on: the newest finished terms that it could have
      scored after an earlier term's results were out.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint, term_id]}
