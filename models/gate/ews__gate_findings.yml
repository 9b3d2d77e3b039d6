models:
  - name: ews__gate_findings
    description: >
      One row per model version and reason to block it today, with the override that accepts it,
      if there is one.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__gate_findings_keeps_its_grain
          arguments: {columns: [model_version, message]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: attribute
        description: The attribute of a failing group, or `check` for a check of the model itself.
        data_type: string
      - name: group_value
        description: The group, or the name of the check. Null where no override is possible.
        data_type: string
      - name: message
        description: The finding in words.
        data_type: string
      - name: approved_by
        description: Who accepted it.
        data_type: string
      - name: reason
        description: Why they did.
        data_type: string
      - name: expires_on
        description: The last day on which the override holds.
        data_type: date
      - name: is_overridden
        description: Whether a complete, unexpired override accepts it.
        data_type: boolean
