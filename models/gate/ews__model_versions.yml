models:
  - name: ews__model_versions
    description: >
      One row per model version, as it stands today.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__model_versions_keeps_its_grain
          arguments: {columns: [model_version]}
    columns:
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: family
        description: The kind of model, such as `histogram_boosting`.
        data_type: string
      - name: fitted_on
        description: The as-of date of the build that fitted it.
        data_type: date
      - name: refit_reason
        description: Why it was fitted.
        data_type: string
      - name: trained_through
        description: When the newest cohort that it learned from finished.
        data_type: date
      - name: age_days
        description: Days since then.
        data_type: bigint
      - name: finished_terms
        description: The terms that it learned from.
        data_type: bigint
      - name: training_rows
        description: The enrolments that it learned from.
        data_type: bigint
      - name: replaces_version
        description: The version that was in use when it was fitted, or else the last one approved.
        data_type: string
      - name: auc_gain
        description: Its at-risk AUC minus that version's, on the terms after that version's training.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: decision
        description: '{{ doc("ews_decision") }}'
        data_type: string
      - name: reason
        description: '{{ doc("ews_decision_reason") }}'
        data_type: string
      - name: nomination_number
        description: Higher for a version that matched the data and settings more recently.
        data_type: bigint
      - name: is_candidate
        description: Whether it matches today's data and settings.
        data_type: boolean
      - name: is_pinned
        description: Whether `ews_pinned_versions` names it.
        data_type: boolean
      - name: is_serving
        description: Whether it is the one that scores its checkpoint.
        data_type: boolean
