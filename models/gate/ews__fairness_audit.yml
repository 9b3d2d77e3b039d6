models:
  - name: ews__fairness_audit
    description: >
      One row per model version, checkpoint, scope, attribute and group: the stored audit, judged
      under today's limit and overrides. For `in_term`, rates are over scored days.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__fairness_audit_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, scope, attribute, group_value]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: scope
        description: "`pooled` (all folds), `recent` (the newest two) or `early` (the first third of term). With a capacity, each again after `worklist_`. `this_week_pooled` is of the weekly list."
        data_type: string
      - name: kind
        description: "`attribute`, which can block; `pair` or `context` (study mode, engagement status), which only warn."
        data_type: string
      - name: attribute
        description: '{{ doc("ews_attribute") }}'
        data_type: string
      - name: group_value
        description: '{{ doc("ews_group_value") }}'
        data_type: string
      - name: enrolments
        description: '{{ doc("ews_enrolments") }}'
        data_type: bigint
      - name: at_risk_outcomes
        description: '{{ doc("ews_at_risk_outcomes") }}'
        data_type: bigint
      - name: outcome_rate
        description: '{{ doc("ews_outcome_rate") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: outcome_rate_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: outcome_rate_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: flag_rate
        description: '{{ doc("ews_flag_rate") }}'
        data_type: *number
      - name: flag_rate_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: flag_rate_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: recall
        description: '{{ doc("ews_at_risk_recall") }}'
        data_type: *number
      - name: recall_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: recall_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: at_risk_precision
        description: '{{ doc("ews_at_risk_precision") }}'
        data_type: *number
      - name: at_risk_precision_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: at_risk_precision_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: false_positive_rate
        description: The share flagged among those who did not end at risk.
        data_type: *number
      - name: false_positive_rate_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: false_positive_rate_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: calibration_gap
        description: Mean `p_at_risk` minus the outcome rate.
        data_type: *number
      - name: calibration_gap_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: calibration_gap_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: recall_gap
        description: '{{ doc("ews_recall_gap") }}'
        data_type: *number
      - name: gap_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: gap_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: could_be_chance
        description: '{{ doc("ews_could_be_chance") }}'
        data_type: boolean
      - name: status
        description: "`pass`, `fail`, `watch`, `overridden`, `too_small` or `not_recorded`."
        data_type: string
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean
