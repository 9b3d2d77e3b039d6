models:
  - name: ews__prediction_summary
    description: >
      One row per build, for the latest only: how many predictions it published.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__prediction_summary_keeps_its_grain
          arguments: {columns: [as_of_date]}
    columns:
      - name: as_of_date
        description: '{{ doc("ews_as_of_date") }}'
        data_type: date
      - name: enrolments
        description: The rows of `ews__predictions`.
        data_type: bigint
      - name: flagged
        description: How many of them are flagged.
        data_type: bigint
      - name: is_suppressed
        description: Whether under `ews_min_cell_size` are flagged, or are not. The export then blanks both figures.
        data_type: boolean
