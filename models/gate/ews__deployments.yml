models:
  - name: ews__deployments
    description: >
      One row per decision. A version gets a new row whenever its decision or the reason changes.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__deployments_keeps_its_grain
          arguments: {columns: [model_version, decision_number]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: decision
        description: '{{ doc("ews_decision") }}'
        data_type: string
      - name: reason
        description: '{{ doc("ews_decision_reason") }}'
        data_type: string
      - name: decision_number
        description: Orders the decisions. A version's highest is the one in force.
        data_type: bigint
      - name: decided_on
        description: The as-of date of the build that decided.
        data_type: date
      - name: max_recall_gap
        description: The limit that it was judged under.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: format_version
        description: '{{ doc("ews_format_version") }}'
        data_type: integer
