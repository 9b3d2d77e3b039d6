models:
  - name: ews__drift_summary
    description: >
      One row per measure of `ews__drift`: how much of it has moved.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__drift_summary_keeps_its_grain
          arguments: {columns: [measure]}
    columns:
      - name: measure
        description: As in `ews__drift`.
        data_type: string
      - name: compared
        description: Its rows in `ews__drift`.
        data_type: bigint
      - name: drifting
        description: How many of them are drifting.
        data_type: bigint
      - name: largest_effect_size
        description: The largest change among them.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
