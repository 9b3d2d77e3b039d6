models:
  - name: ews__module_outlook
    description: >
      One row per module of a current term: the share expected to end at risk, against the module's
      own past terms at the same point. It follows who enrolled and what was set, and is no measure
      of staff.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__module_outlook_keeps_its_grain
          arguments: {columns: [term_id, module_id]}
    columns:
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: module_id
        description: '{{ doc("ews_module_id") }}'
        data_type: string
      - name: students
        description: Students scored today.
        data_type: bigint
      - name: expected_at_risk_share
        description: The mean of their `p_at_risk`.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: past_terms
        description: The module's finished terms of the last three years.
        data_type: bigint
      - name: usual_share
        description: Of their students who were still enrolled at this point, the share who ended at risk.
        data_type: *number
      - name: difference
        description: Today's share minus the usual one.
        data_type: *number
      - name: weekly_change
        description: How far the share has moved in a week, among the students scored on both days.
        data_type: *number
      - name: standing
        description: "`above_usual` (over every past term's result and forecast, and five points over their mean), `below_usual`, `usual`, `no_history` or `withheld`."
        data_type: string
      - name: is_suppressed
        description: '{{ doc("ews_is_withheld") }}'
        data_type: boolean
