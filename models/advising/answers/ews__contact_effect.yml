models:
  - name: ews__contact_effect
    description: >
      One row per build, if there are `contacts`: how students fared after their first contact of a
      term, against others of their programme at like risk on that day. It is an observation, and
      no experiment.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__contact_effect_keeps_its_grain
          arguments: {columns: [finding]}
    columns:
      - name: compared_contacts
        description: First contacts in finished terms that had a recent score and someone to compare with.
        data_type: bigint
      - name: contacted_at_risk_rate
        description: The share of those students' modules that ended at risk.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: others_at_risk_rate
        description: The same for students at like risk who had not been contacted by that day.
        data_type: *number
      - name: difference
        description: The first minus the second. Under 0, contacted students did better.
        data_type: *number
      - name: difference_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: difference_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: finding
        description: "`did_better`, `did_worse`, `no_clear_difference` or `too_few`."
        data_type: string
      - name: message
        description: What may be concluded, in words.
        data_type: string
