models:
  - name: ews__drift
    description: >
      One row per term in progress, measure and subject: today, against the same point of earlier
      terms.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__drift_keeps_its_grain
          arguments: {columns: [term_id, checkpoint, measure, subject]}
    columns:
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: measure
        description: "`feature`, `missing_share`, `score`, `expected_at_risk`, `module_log_coverage` or `group_log_coverage`."
        data_type: string
      - name: subject
        description: The feature, programme, module or group.
        data_type: string
      - name: enrolments
        description: '{{ doc("ews_enrolments") }}'
        data_type: bigint
      - name: current_value
        description: This term's mean or share.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: expected_at_risk
        description: For a programme, the sum of `p_at_risk`.
        data_type: *number
      - name: reference_term_id
        description: The earlier term that serves as the yardstick.
        data_type: string
      - name: reference_value
        description: That term's mean or share.
        data_type: *number
      - name: effect_size
        description: The difference in standard deviations, or Cohen's h for a share.
        data_type: *number
      - name: is_drifting
        description: Whether it is above `ews_max_drift` and well beyond noise.
        data_type: boolean
