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
      - name: students
        description: Students with a prediction.
        data_type: bigint
      - name: worklist_students
        description: Those on the worklist, after any cut.
        data_type: bigint
      - name: worklist_recall
        description: The share of at-risk outcomes that the cut list held in the backtest or, with no cut, that were flagged.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: worklist_precision
        description: The share of it that ended at risk.
        data_type: *number
      - name: this_week_students
        description: Those on this week's lists.
        data_type: bigint
      - name: this_week_recall
        description: The share of at-risk outcomes that one week's lists held in the backtest.
        data_type: *number
      - name: this_week_precision
        description: The share of them that ended at risk.
        data_type: *number
