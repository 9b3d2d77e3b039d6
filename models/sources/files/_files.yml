models:
  - name: files_ews__terms
    description: One row per term, or per problem in reading the files.
    config: &from_files
      materialized: ews_python
      enabled: "{{ var('ews_source', '') == 'files' }}"

  - name: files_ews__enrolments
    description: One row per student, module and term, repeated for a re-enrolment or a regrade, or per problem in reading the files.
    config: *from_files

  - name: files_ews__students
    description: One row per student, or per problem in reading the files.
    config: *from_files

  - name: files_ews__student_aliases
    description: One row per alias, or per problem in reading the files.
    config: *from_files

  - name: files_ews__courses
    description: One row per course, module and term, or per problem in reading the files.
    config:
      <<: *from_files
      enabled: "{{ var('ews_source', '') == 'files' and var('ews_platform', '') in ['moodle', 'canvas', 'moodle_logs'] }}"

  - name: files_ews__assessments
    description: One row per assessment, or per problem in reading the files.
    config: *from_files

  - name: files_ews__submissions
    description: One row per attempt, or per problem in reading the files.
    config: *from_files

  - name: files_ews__signals
    description: One row per student, signal and date, or per problem in reading the files.
    config: *from_files

  - name: files_ews__persistence
    description: One row per student and term, or per problem in reading the files.
    config: *from_files

  - name: files_ews__vendor_predictions
    description: One row per enrolment and prediction date, or per problem in reading the files.
    config: *from_files

  - name: files_ews__advisers
    description: One row per student and adviser, or per problem in reading the files.
    config: *from_files

  - name: files_ews__contacts
    description: One row per attempt to reach a student, or per problem in reading the files.
    config: *from_files

  - name: files_ews__grades
    description: One row per grade, or per problem in reading the files.
    config: &beside_any_source
      materialized: ews_python
      enabled: "{{ var('ews_source', 'demo' if project_name == 'early_warning' else '') in ['demo', 'oulad', 'files'] }}"

  - name: files_ews__fairness_overrides
    description: One row per accepted gap, or per problem in reading the files.
    config: *beside_any_source
