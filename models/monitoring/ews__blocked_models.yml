models:
  - name: ews__blocked_models
    description: >
      One row per proposed version that is blocked, and another for the version that scores in its
      place, if any does: what someone needs to weigh an override.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__blocked_models_keeps_its_grain
          arguments: {columns: [blocked_version, standing]}
    columns:
      - name: blocked_version
        description: The version that is blocked.
        data_type: string
      - name: standing
        description: "`blocked` for that version itself, and `serving` for the one in its place."
        data_type: string
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: at_risk_auc
        description: '{{ doc("ews_at_risk_auc") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: at_risk_recall
        description: '{{ doc("ews_at_risk_recall") }}'
        data_type: *number
      - name: at_risk_precision
        description: '{{ doc("ews_at_risk_precision") }}'
        data_type: *number
      - name: attribute
        description: '{{ doc("ews_attribute") }}'
        data_type: string
      - name: group_value
        description: '{{ doc("ews_group_value") }}'
        data_type: string
      - name: worst_gap
        description: That group's recall gap. It is the widest that fails or, if none does, the widest over all folds.
        data_type: *number
      - name: age_days
        description: Days since the newest results that it learned from.
        data_type: bigint
      - name: evidence_age_days
        description: Days since the last day of a student's record that it reads. For `start`, that is before the term.
        data_type: bigint
      - name: message
        description: The row in words.
        data_type: string
