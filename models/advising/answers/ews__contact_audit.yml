models:
  - name: ews__contact_audit
    description: >
      One row per term of the last year, attribute and group: of the students who were on the
      worklist at any time, the share that advisers contacted. It needs the `contacts` input.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__contact_audit_keeps_its_grain
          arguments: {columns: [term_id, attribute, group_value]}
    columns:
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: attribute
        description: '{{ doc("ews_attribute_or_overall") }}'
        data_type: string
      - name: group_value
        description: '{{ doc("ews_group_value") }}'
        data_type: string
      - name: flagged_students
        description: Students who were flagged or out of contact on any published day of the term.
        data_type: bigint
      - name: contacted_share
        description: The share of them with a contact in that term, whatever its result.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: reached_share
        description: The share of them who were reached.
        data_type: *number
      - name: gap
        description: The contacted share among everyone else, minus the group's.
        data_type: *number
      - name: gap_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: gap_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: status
        description: '{{ doc("ews_gap_status") }}'
        data_type: string
      - name: is_suppressed
        description: '{{ doc("ews_is_withheld") }}'
        data_type: boolean
