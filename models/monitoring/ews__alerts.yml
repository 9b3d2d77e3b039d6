models:
  - name: ews__alerts
    description: >
      One row per thing that needs attention today. The project's alarms are dbt tests on it.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__alerts_keeps_its_grain
          arguments: {columns: [topic, message]}
      - early_warning.ews_no_alerts:
          name: ews_the_newest_model_passes_the_gate
          arguments: {topic: gate}
      - early_warning.ews_no_alerts:
          name: ews_the_audit_has_no_warnings
          arguments: {topic: audit}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_every_override_is_in_force
          arguments: {topic: override}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_the_inputs_have_no_warnings
          arguments: {topic: input}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_nothing_has_drifted
          arguments: {topic: drift}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_published_flags_overlooked_no_group
          arguments: {topic: live_gap}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_leavers_were_flagged_in_every_group
          arguments: {topic: leavers}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_advisers_contact_every_group
          arguments: {topic: contacts}
          config: {severity: warn}
      - early_warning.ews_no_alerts:
          name: ews_only_related_programmes_are_pooled
          arguments: {topic: pooling}
          config: {severity: warn}
    columns:
      - name: topic
        description: "`gate`, `audit`, `override`, `input`, `drift`, `live_gap`, `leavers`, `contacts` or `pooling`."
        data_type: string
      - name: severity
        description: "`error` for the gate, and otherwise `warning`."
        data_type: string
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: message
        description: What is wrong, and what to do.
        data_type: string
      - name: as_of_date
        description: '{{ doc("ews_as_of_date") }}'
        data_type: date
