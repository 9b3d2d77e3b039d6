models:
  - name: ews__model_curves
    description: >
      One row per model version, checkpoint, curve and step, from the backtest. Neighbouring steps
      are joined until each has `ews_min_cell_size` enrolments of either outcome.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__model_curves_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, curve, step]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: curve
        description: >
          `calibration` goes up the scores by tenths: plot `outcome_rate` against `predicted_risk`.
          `reach` goes down each term's list by twentieths: plot `reached_share` against `listed_share`.
        data_type: string
      - name: step
        description: Its place along the curve, from 1.
        data_type: integer
      - name: enrolments
        description: '{{ doc("ews_enrolments") }}'
        data_type: bigint
      - name: at_risk_outcomes
        description: '{{ doc("ews_at_risk_outcomes") }}'
        data_type: bigint
      - name: predicted_risk
        description: The step's mean `p_at_risk`.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: outcome_rate
        description: '{{ doc("ews_outcome_rate") }}'
        data_type: *number
      - name: listed_share
        description: The share of all enrolments that are in this step or an earlier one.
        data_type: *number
      - name: reached_share
        description: The share of all at-risk outcomes that are in this step or an earlier one.
        data_type: *number
      - name: min_cell_size
        description: The `ews_min_cell_size` that the steps were joined to reach.
        data_type: integer
