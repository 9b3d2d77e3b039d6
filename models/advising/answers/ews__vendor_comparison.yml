models:
  - name: ews__vendor_comparison
    description: >
      One row per checkpoint, attribute and group: the vendor's flags in the backtest's terms,
      beside ours when we flag as many on each day. It needs the `vendor_predictions` input.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__vendor_comparison_keeps_its_grain
          arguments: {columns: [checkpoint, attribute, group_value]}
    columns:
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: attribute
        description: '{{ doc("ews_attribute_or_overall") }}'
        data_type: string
      - name: group_value
        description: '{{ doc("ews_group_value") }}'
        data_type: string
      - name: at_risk_outcomes
        description: Enrolments that both scored, and that ended at risk.
        data_type: bigint
      - name: vendor_flag_rate
        description: The share of enrolments that the vendor flagged.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: our_flag_rate
        description: The same for our list. It equals the vendor's overall, and can differ in a group.
        data_type: *number
      - name: vendor_recall
        description: The share of at-risk outcomes that the vendor flagged.
        data_type: *number
      - name: our_recall
        description: The share that our highest scores hold.
        data_type: *number
      - name: vendor_gap
        description: The vendor's recall among everyone else, minus its recall in the group.
        data_type: *number
      - name: our_gap
        description: The same for our list.
        data_type: *number
      - name: recall_gain
        description: Our recall minus the vendor's.
        data_type: *number
      - name: recall_gain_low
        description: The lower end of its 95% interval, in the row about all students.
        data_type: *number
      - name: recall_gain_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: vendor_age_days
        description: In that row, how old the vendor's newest answers were at most. Ours were a day old.
        data_type: integer
      - name: finding
        description: "In that row, `better`, `worse` or `no_clear_difference`. In any row, `too_few` to judge."
        data_type: string
      - name: is_suppressed
        description: '{{ doc("ews_is_withheld") }}'
        data_type: boolean
