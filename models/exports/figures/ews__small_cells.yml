models:
  - name: ews__small_cells
    description: >
      One row per row of another public table whose figures are too small to show, or would give such
      a row away by subtraction. It covers the tables that have no `is_suppressed` of their own.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__small_cells_keeps_its_grain
          arguments: {columns: [table_name, model_version, checkpoint, term_id, subject]}
    columns:
      - name: table_name
        description: "`ews__model_metrics`, `ews__live_metrics`, `ews__remedies`, or `ews__drift` for its `expected_at_risk` rows."
        data_type: string
      - name: model_version
        description: The row's version, or empty if its table has none.
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: term_id
        description: The row's `term_id` or `fold`.
        data_type: string
      - name: subject
        description: The row's `subject` or `remedy`, or empty if its table has none.
        data_type: string

unit_tests:
  - name: a_small_term_or_programme_is_withheld_with_the_next_smallest
    model: ews__small_cells
    config: {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('ews__model_metrics')
        format: csv
        rows: |
          model_version,checkpoint,fold,at_risk_outcomes
          v,mid,spring,3
          v,mid,summer,50
          v,mid,autumn,60
          v,mid,pooled,113
          v,in_term,summer,20
      - input: ref('ews__live_metrics')
        rows: [{checkpoint: mid, term_id: spring, at_risk_outcomes: 9}]
      - input: ref('ews__drift')
        format: csv
        rows: |
          term_id,checkpoint,measure,subject,expected_at_risk
          now,mid,expected_at_risk,nursing,2.5
          now,mid,expected_at_risk,law,30
          now,mid,expected_at_risk,art,40
      - input: ref('ews__remedies')
        format: csv
        rows: |
          model_version,checkpoint,fold,remedy,attribute,group_value
          v,mid,spring,reweight,age,old
          v,mid,autumn,reweight,age,young
      - input: ref('ews__fairness_audit')
        format: csv
        rows: |
          model_version,attribute,group_value,is_suppressed
          v,age,old,true
          v,age,young,false
    expect:
      rows:
        - {table_name: ews__model_metrics, checkpoint: mid, term_id: spring, subject: ""}
        - {table_name: ews__model_metrics, checkpoint: mid, term_id: summer, subject: ""}
        - {table_name: ews__live_metrics, checkpoint: mid, term_id: spring, subject: ""}
        - {table_name: ews__drift, checkpoint: mid, term_id: now, subject: nursing}
        - {table_name: ews__drift, checkpoint: mid, term_id: now, subject: law}
        - {table_name: ews__remedies, checkpoint: mid, term_id: spring, subject: reweight}
