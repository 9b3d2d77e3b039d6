models:
  - name: ews__list_accuracy
    description: >
      One row per version, checkpoint and list, with how it would have done in the backtest before
      anyone was contacted. A student on a list counts in each of their modules.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__list_accuracy_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, list_name]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: list_name
        description: "`flags`, `this_week`, or with `ews_worklist_capacity`, `cut_worklist`."
        data_type: string
      - name: at_risk_outcomes
        description: The backtest's enrolments that ended at risk.
        data_type: bigint
      - name: listed_share
        description: The share of enrolments on the list.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: at_risk_recall
        description: The share of at-risk outcomes on it.
        data_type: *number
      - name: at_risk_precision
        description: The share of it that ended at risk.
        data_type: *number
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean
