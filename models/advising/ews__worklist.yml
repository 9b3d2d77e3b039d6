models:
  - name: ews__worklist
    description: >
      One row per student who is flagged in a module or out of contact, cut to
      `ews_worklist_capacity` if that is set. The module, term and reason are those of greatest
      concern.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__worklist_keeps_its_grain
          arguments: {columns: [student_id]}
    columns:
      - name: student_id
        description: '{{ doc("ews_student_id") }}'
        data_type: string
      - name: programme_id
        description: '{{ doc("ews_programme_id") }}'
        data_type: string
      - name: study_mode
        description: '{{ doc("ews_study_mode") }}'
        data_type: string
      - name: worklist_rank
        description: The order of calls within the programme and mode. Students out of contact come first.
        data_type: bigint
      - name: is_no_contact
        description: Whether some module has seen no activity and none of the due work.
        data_type: boolean
      - name: is_newly_flagged
        description: Flagged today, and not on the previous day that was published.
        data_type: boolean
      - name: modules
        description: The student's active enrolments.
        data_type: bigint
      - name: flagged_modules
        description: How many of them are flagged.
        data_type: bigint
      - name: module_id
        description: '{{ doc("ews_module_id") }}'
        data_type: string
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: p_at_risk
        description: '{{ doc("ews_p_at_risk") }}'
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: reason
        description: The first reason for that module's prediction.
        data_type: string
      - name: as_of_date
        description: '{{ doc("ews_as_of_date") }}'
        data_type: date
