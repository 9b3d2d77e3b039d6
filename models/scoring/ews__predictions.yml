models:
  - name: ews__predictions
    description: >
      One row per active enrolment, scored at every build by an approved model.
      Use it to offer support, and never to decide admission, funding, grades or discipline.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__predictions_keeps_its_grain
          arguments: {columns: [student_id, module_id, term_id]}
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
      - name: is_provisional
        description: '{{ doc("ews_is_provisional") }}'
        data_type: boolean
      - name: term_day
        description: '{{ doc("ews_term_day") }}'
        data_type: integer
