models:
  - name: ews__widest_gaps
    description: >
      One row per model version, checkpoint and family of features: the diagnosis of the group that
      the gate is most concerned about, beside the other groups of its attribute.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__widest_gaps_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, family]}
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
        description: The group with the widest recall gap, among those that fail if any does.
        data_type: string
      - name: observed_share
        description: The share of the family's features that had a value.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: reliance
        description: The family's share of all the movement in the group's scores.
        data_type: *number
      - name: at_risk_auc
        description: The AUC, within the group, of the family's part of the score alone.
        data_type: *number
      - name: others_auc
        description: The same AUC in the other groups that are not suppressed, weighted by at-risk outcomes.
        data_type: *number
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean

unit_tests:
  - name: a_failing_group_comes_before_a_wider_gap_and_suppressed_groups_are_not_averaged
    model: ews__widest_gaps
    config: {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('ews__fairness_audit')
        format: csv
        rows: |
          model_version,checkpoint,kind,attribute,group_value,recall_gap,status,is_suppressed
          v,mid,attribute,age,old,0.06,fail,false
          v,mid,attribute,age,young,0.09,watch,false
          v,in_term,attribute,age,young,0.02,pass,false
      - input: ref('ews__gap_diagnosis')
        format: csv
        rows: |
          model_version,checkpoint,family,attribute,group_value,at_risk_outcomes,at_risk_auc,is_suppressed
          v,mid,history,age,old,100,0.25,false
          v,mid,history,age,young,300,0.5,false
          v,mid,history,age,middle,100,1,false
          v,mid,history,age,unknown,4,0,true
          v,in_term,history,age,young,300,0.75,false
    expect:
      rows:
        - {checkpoint: mid, group_value: old, at_risk_auc: 0.25, others_auc: 0.625}
        - {checkpoint: in_term, group_value: young, at_risk_auc: 0.75, others_auc: null}
