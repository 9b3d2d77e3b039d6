models:
  - name: ews__accuracy_by_week
    description: >
      One row per model version and week of term that its backtest has a day in. Each term gives
      different days, so neighbouring weeks may be from different terms.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__accuracy_by_week_keeps_its_grain
          arguments: {columns: [model_version, term_week]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: term_week
        description: 0 for the first day of term, 1 for days 1 to 7, and so on.
        data_type: integer
      - name: enrolments
        description: '{{ doc("ews_enrolments") }}'
        data_type: bigint
      - name: at_risk_outcomes
        description: '{{ doc("ews_at_risk_outcomes") }}'
        data_type: bigint
      - name: at_risk_auc
        description: '{{ doc("ews_at_risk_auc") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: at_risk_recall
        description: '{{ doc("ews_at_risk_recall") }}'
        data_type: *number
      - name: at_risk_precision
        description: '{{ doc("ews_at_risk_precision") }}'
        data_type: *number
      - name: flag_rate
        description: '{{ doc("ews_flag_rate") }}'
        data_type: *number
      - name: calibration_error
        description: '{{ doc("ews_calibration_error") }}'
        data_type: *number
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean
      - name: format_version
        description: '{{ doc("ews_format_version") }}'
        data_type: integer
