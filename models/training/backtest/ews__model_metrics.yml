models:
  - name: ews__model_metrics
    description: >
      One row per model version, checkpoint and fold, from its walk-forward predictions. For
      `in_term`, rates are over scored days and counts are of enrolments.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__model_metrics_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, fold]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: fold
        description: The term that was predicted, or `pooled` for all of them.
        data_type: string
      - name: cutoff_date
        description: The latest date that was scored.
        data_type: date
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
      - name: train_validation_gap
        description: Balanced accuracy on the training rows, minus that on the fold. Null at a checkpoint after day 0.
        data_type: *number
      - name: flag_rate
        description: '{{ doc("ews_flag_rate") }}'
        data_type: *number
      - name: calibration_error
        description: '{{ doc("ews_calibration_error") }}'
        data_type: *number
      - name: format_version
        description: '{{ doc("ews_format_version") }}'
        data_type: integer
