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
        description: The first reason for that module's prediction. It is always a concern, or says that none stands out.
        data_type: string
      - name: as_of_date
        description: '{{ doc("ews_as_of_date") }}'
        data_type: date
      - name: adviser_id
        description: From `advisers`. Students with none make one caseload for each programme and mode.
        data_type: string
      - name: priority
        description: "`this_week` for the most urgent `ews_weekly_share` of a caseload, `contacted` for those contacted lately, and otherwise `watch`."
        data_type: string
      - name: change
        description: "Against a week ago: `new` to the list, `worse`, `same` or `better`."
        data_type: string
      - name: first_flagged_on
        description: The first day of this term on which any of the student's modules was flagged.
        data_type: date
      - name: last_contacted_on
        description: The latest date in `contacts`, whatever its result.
        data_type: date
      - name: days_since_active
        description: Days without a visit to that module's site. Null where activity is not observed.
        data_type: integer
      - name: evidence_through
        description: '{{ doc("ews_evidence_through") }}'
        data_type: date
