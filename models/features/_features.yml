models:
  - name: int_ews__scoring_days
    description: >
      One row per term and day that needs features: each checkpoint reached, each day that gives
      examples, and today.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, term_day]}

  - name: int_ews__due_days
    description: >
      One row per scoring day, and whether its features have to be worked out. Those of a finished
      term are kept until its records, earlier results or the code change.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [term_id, term_day]}

  - name: int_ews__scoring_points
    description: >
      One row per enrolment and scoring day on which it was active. It is not built while the
      inputs have errors.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__enrolment_features
    description: >
      One row per scoring point: its load and its timing.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__history_features
    description: >
      One row per scoring point: the results known before its cut-off.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__module_features
    description: >
      One row per scoring point: how hard its module has been.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__work
    description: >
      One row per scoring point and assessment that was due or handed in before its cut-off.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key, assessment_id]}

  - name: int_ews__coursework_features
    description: One row per scoring point after day 0.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__activity_totals
    description: One row per scoring point with any activity before its cut-off.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__observation
    description: >
      One row per scoring point after day 0: whether its engagement can be measured.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__engagement_features
    description: >
      One row per scoring point after day 0: its activity against its peers, or null where that
      was not observed.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__engagement_stand_ins
    description: >
      One row per scoring point whose engagement was not observed, with a typical student of the
      same term whose record is read in its place. Empty unless `ews_unobserved_engagement` is `typical`.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__signal_features
    description: >
      One row per scoring point and signal: the latest value known before its cut-off.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key, feature]}

  - name: int_ews__point_features
    description: One row per scoring point, with every declared feature.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}

  - name: int_ews__silences
    description: >
      One row per scoring point after day 0, and whether the student has stopped altogether.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [point_key]}
