models:
  - name: ews__live_fairness
    description: >
      One row per finished term, checkpoint, attribute and group: the audit of what was really
      published.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__live_fairness_keeps_its_grain
          arguments: {columns: [term_id, checkpoint, attribute, group_value]}
    columns:
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: attribute
        description: '{{ doc("ews_attribute") }}'
        data_type: string
      - name: group_value
        description: '{{ doc("ews_group_value") }}'
        data_type: string
      - name: at_risk_outcomes
        description: '{{ doc("ews_at_risk_outcomes") }}'
        data_type: bigint
      - name: outcome_rate
        description: '{{ doc("ews_outcome_rate") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: flag_rate
        description: '{{ doc("ews_flag_rate") }}'
        data_type: *number
      - name: recall
        description: '{{ doc("ews_at_risk_recall") }}'
        data_type: *number
      - name: recall_gap
        description: '{{ doc("ews_recall_gap") }}'
        data_type: *number
      - name: gap_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: gap_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: could_be_chance
        description: '{{ doc("ews_could_be_chance") }}'
        data_type: boolean
      - name: status
        description: "`pass`, `watch`, `too_small`, or `fail` for a gap above the limit and beyond chance."
        data_type: string
      - name: message
        description: The gap in words.
        data_type: string
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean
