models:
  - name: ews__live_metrics
    description: >
      One row per finished term and checkpoint: the accuracy of what was really published, at the
      first build from that checkpoint. `in_term` is over builds from across the term.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__live_metrics_keeps_its_grain
          arguments: {columns: [term_id, checkpoint]}
    columns:
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: enrolments
        description: '{{ doc("ews_enrolments") }}'
        data_type: bigint
      - name: at_risk_outcomes
        description: '{{ doc("ews_at_risk_outcomes") }}'
        data_type: bigint
      - name: balanced_accuracy
        description: '{{ doc("ews_balanced_accuracy") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: at_risk_recall
        description: '{{ doc("ews_at_risk_recall") }}'
        data_type: *number
      - name: at_risk_precision
        description: '{{ doc("ews_at_risk_precision") }}'
        data_type: *number
      - name: at_risk_auc
        description: '{{ doc("ews_at_risk_auc") }}'
        data_type: *number
      - name: flag_rate
        description: '{{ doc("ews_flag_rate") }}'
        data_type: *number
      - name: calibration_error
        description: '{{ doc("ews_calibration_error") }}'
        data_type: *number
