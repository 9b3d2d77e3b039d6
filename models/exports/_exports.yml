models:
  - name: int_ews__exports
    description: One row per published table, written to Parquet.
    config: {materialized: ews_python}
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [table_name]}

  - name: int_ews__summary
    description: One row per line of what the build says at its end.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [line]}
