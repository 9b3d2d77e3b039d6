models:
  - name: int_ews__layout_problems
    description: One row per problem with a file, a column or a required value.

  - name: int_ews__platform_problems
    description: One row per problem in the learning platform's tables, and per reason for leaving its rows out.
    config:
      enabled: "{{ var('ews_platform', '') in ['moodle', 'canvas', 'moodle_logs'] }}"

  - name: int_ews__registry_problems
    description: One row per problem in terms and grades.

  - name: int_ews__enrolment_problems
    description: One row per problem in enrolments.

  - name: int_ews__assessment_problems
    description: One row per problem in assessments.

  - name: int_ews__submission_problems
    description: One row per problem in submissions.

  - name: int_ews__activity_problems
    description: One row per problem in activity.

  - name: int_ews__student_problems
    description: One row per problem in students, their aliases and persistence.

  - name: int_ews__signal_problems
    description: One row per problem in signals.

  - name: int_ews__repeated_attributes
    description: >
      One row per signal and attribute that it repeats: it has that name, or it removes nine in ten
      of the errors in guessing who is in one of its groups.
    data_tests:
      - early_warning.ews_internal_grain:
          arguments: {columns: [signal_name, attribute]}

  - name: int_ews__reading_problems
    description: One row per way in which valid enrolments and terms may be read otherwise than meant.

  - name: int_ews__evidence_problems
    description: One row per reason that the finished terms cannot support a model.

  - name: int_ews__advising_problems
    description: One row per kind of fault in advisers and contacts.
