models:
  - name: ews__backtest_predictions
    description: >
      One row per model version, checkpoint, day and labelled enrolment of its folds: what a model
      fitted only on earlier results would have published that day.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__backtest_predictions_keeps_its_grain
          arguments: {columns: [model_version, checkpoint, as_of_date, student_id, module_id, term_id]}
    columns:
      - name: student_id
        description: '{{ doc("ews_student_id") }}'
        data_type: string
      - name: module_id
        description: '{{ doc("ews_module_id") }}'
        data_type: string
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: programme_id
        description: '{{ doc("ews_programme_id") }}'
        data_type: string
      - name: study_mode
        description: '{{ doc("ews_study_mode") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: as_of_date
        description: '{{ doc("ews_as_of_date") }}'
        data_type: date
      - name: evidence_through
        description: '{{ doc("ews_evidence_through") }}'
        data_type: date
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: predicted_band
        description: '{{ doc("ews_predicted_band") }}'
        data_type: string
      - name: p_at_risk
        description: '{{ doc("ews_p_at_risk") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: p_middle
        description: '{{ doc("ews_p_middle") }}'
        data_type: *number
      - name: p_high
        description: '{{ doc("ews_p_high") }}'
        data_type: *number
      - name: is_flagged
        description: '{{ doc("ews_is_flagged") }}'
        data_type: boolean
      - name: priority_rank
        description: '{{ doc("ews_priority_rank") }}'
        data_type: bigint
      - name: engagement_status
        description: '{{ doc("ews_engagement_status") }}'
        data_type: string
      - name: actual_band
        description: '{{ doc("ews_actual_band") }}'
        data_type: string
      - name: format_version
        description: '{{ doc("ews_format_version") }}'
        data_type: integer
      - name: term_day
        description: '{{ doc("ews_term_day") }}'
        data_type: integer
      - name: term_elapsed
        description: That day as a share of the term. Both are null in rows stored in format 1.
        data_type: *number
