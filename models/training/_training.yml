models:
  - name: stored_ews__builds
    description: One row per as-of date that this schema was built for, with its source.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [as_of_date, format_version]}

  - name: int_ews__training_rows
    description: One row per training point and result, with its features.

  - name: int_ews__fit
    description: >
      One row per record of today's fits, since a Python model can write only one table. `record` is
      `new_version`, `fold_model` or `remedy_trial`, and one model reads each.
    config: {materialized: ews_python}

  - name: stored_ews__versions
    description: One row per model version, with the model as JSON.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: stored_ews__nominations
    description: One row per time that a version became the one matching the data and settings.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint, nomination_number]}

  - name: int_ews__groups
    description: One row per enrolled student and their group in each recorded attribute. A student may be in several.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [student_id, attribute, group_value]}

  - name: int_ews__new_versions
    description: One row per version fitted today.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: int_ews__version_standing
    description: >
      One row per version of a wanted model, new or stored: whether it can score today's features,
      and whether it is the candidate, which matches today's data and settings.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: stored_ews__row_hashes
    description: >
      One row per version and sampled hash of its training rows, from which a later build tells how
      many have changed. A hash cannot be traced to a student.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, row_hash]}

  - name: int_ews__training_points
    description: >
      One row per scoring point that a fit may read: a seeded sample of each fold, and another of
      the older terms.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: stored_ews__fold_models
    description: >
      One row per version and fold, with the model that would have scored it. They are kept so that
      a checkpoint that is named later can be backtested without fitting anything.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, term_id, scores_from]}

  - name: int_ews__training_signals
    description: >
      One row per signal of a training point, so that what Python reads does not grow with the
      years.
