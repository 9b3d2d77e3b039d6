models:
  - name: ews__prediction_reasons
    description: >
      One row per prediction and reason, up to three: what moved the score, and stands out in the
      student's own figures. A flagged enrolment has only concerns. A reason is not a cause.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__prediction_reasons_keeps_its_grain
          arguments: {columns: [student_id, module_id, term_id, reason_rank]}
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
      - name: model_version
        description: '{{ doc("ews_model_version") }}'
        data_type: string
      - name: reason_rank
        description: 1 for the reason to give first.
        data_type: integer
      - name: reason
        description: The reason in plain words, with the student's own figure.
        data_type: string
      - name: family
        description: '{{ doc("ews_feature_family") }} It is `other` where nothing stands out.'
        data_type: string
      - name: contribution
        description: What it added to the log-odds of an at-risk result, against the mean of the term's students today.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: direction
        description: "`raises_risk` or `lowers_risk`."
        data_type: string
