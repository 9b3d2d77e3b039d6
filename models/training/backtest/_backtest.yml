# What each fold's model would have published. Most nights nothing is due, and these are empty.
models:
  - name: int_ews__due_backtests
    description: >
      One row per version, checkpoint, fold term and day that is still to be backtested. A
      version's own test is day 0 for `start`, and the sample days for `in_term`.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, term_id, term_day]}

  - name: int_ews__backtest_models
    description: One row per fold's model that has days to score.

  - name: int_ews__backtest_rows
    description: One row per version and scoring point on those days, with its features.

  - name: int_ews__backtest_signals
    description: One row per signal of those scoring points.

  - name: int_ews__backtest_scores
    description: One row per version and scoring point, with its answer.
    config: {materialized: ews_python}
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, point_key]}

  - name: int_ews__new_predictions
    description: >
      One row per version, checkpoint and labelled scoring point that was backtested today.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, point_key]}

  - name: int_ews__auc_gains
    description: >
      One row per new version that has one in use to beat: the difference of their AUCs, on the
      folds that they share and on any term that has finished since.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}
