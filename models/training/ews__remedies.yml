models:
  - name: ews__remedies
    description: >
      One row per model version, fold and group that a remedy was tried for, measured on the folds
      before that one.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__remedies_keeps_its_grain
          arguments: {columns: [model_version, fold, remedy, attribute, group_value]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: fold
        description: The term that the remedy was chosen for, or `deployed` for the model that scores.
        data_type: string
      - name: remedy
        description: "`joint`. Rows stored in format 1 name the remedies of that release."
        data_type: string
      - name: detail
        description: The group's weights.
        data_type: string
      - name: attribute
        description: '{{ doc("ews_attribute") }}'
        data_type: string
      - name: group_value
        description: The overlooked group.
        data_type: string
      - name: gap_before
        description: The group's recall gap without the remedy, in the part of the term where it is widest.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: gap_after
        description: The same, with it.
        data_type: *number
      - name: precision_cost
        description: At-risk precision without it, minus that with it, for all the groups together and at equal recall.
        data_type: *number
      - name: outcome
        description: "`chosen`, or why it was not."
        data_type: string
      - name: format_version
        description: '{{ doc("ews_format_version") }}'
        data_type: integer
