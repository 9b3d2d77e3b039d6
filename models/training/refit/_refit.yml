# Whether a stored version will do, or a fit is due. Most nights, Python then reads no training row.
models:
  - name: int_ews__earlier_versions
    description: One row per model version that earlier builds stored.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: int_ews__row_hashes
    description: >
      One row per training row whose result is known today, with a hash of its own record.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [row_hash]}

  - name: int_ews__wanted_models
    description: One row per model that today's settings ask for, with what it would be fitted on.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint]}

  - name: int_ews__changed_rows
    description: >
      One row per stored version, with the shares of its training rows that have changed or moved.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: int_ews__refit_reasons
    description: >
      One row per stored version of a wanted model: whether it can still score, and why a fit today
      would differ from it. With no reason, it will do.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version]}

  - name: int_ews__due_fits
    description: >
      One row per model that no stored version will do for, with the version that it would replace.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [checkpoint]}

  - name: int_ews__earlier_backtests
    description: One row per stored version, checkpoint and fold that has been backtested.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [model_version, checkpoint, fold]}
