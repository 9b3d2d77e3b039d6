models:
  - name: int_ews__settings
    description: >
      One row: the settings, input layout and feature declarations as JSON, for the Python models.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [settings]}
