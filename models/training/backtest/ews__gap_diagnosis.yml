models:
  - name: ews__gap_diagnosis
    description: >
      One row per model version, family of features and group, on a sample of the newest two
      folds. A gap opens where the model leans on a family that says little about a group.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__gap_diagnosis_keeps_its_grain
          arguments: {columns: [model_version, family, attribute, group_value]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: family
        description: '{{ doc("ews_feature_family") }}'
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
      - name: observed_share
        description: The share of the family's features that had a value.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: at_risk_auc
        description: The AUC, within the group, of the family's part of the score alone.
        data_type: *number
      - name: reliance
        description: The family's share of all the movement in the group's scores.
        data_type: *number
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean
      - name: format_version
        description: '{{ doc("ews_format_version") }}'
        data_type: integer
