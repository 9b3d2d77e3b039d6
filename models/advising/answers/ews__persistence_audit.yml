models:
  - name: ews__persistence_audit
    description: >
      One row per version in use or proposed, checkpoint, attribute and group: of the students who
      did not come back the next term, the share that had been flagged. It needs the `persistence` input.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__persistence_audit_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, attribute, group_value]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: attribute
        description: '{{ doc("ews_attribute_or_overall") }}'
        data_type: string
      - name: group_value
        description: '{{ doc("ews_group_value") }}'
        data_type: string
      - name: leavers
        description: Students of the folds who did not come back.
        data_type: bigint
      - name: flagged_share
        description: The share of them flagged in any module of their last term.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: flagged_share_low
        description: '{{ doc("ews_interval_low") }}'
        data_type: *number
      - name: flagged_share_high
        description: '{{ doc("ews_interval_high") }}'
        data_type: *number
      - name: is_suppressed
        description: '{{ doc("ews_is_suppressed") }}'
        data_type: boolean
      - name: gap
        description: The share among everyone else, minus the group's. Above 0, its leavers were overlooked.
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
      - name: flag_rate
        description: The share of all the group's students who were flagged, whether or not they came back.
        data_type: *number
