models:
  - name: demo_ews__terms
    description: One row per term. Simulated.
    config: &demo
      materialized: ews_python
      # The demo is the default only here, and never in a host project's warehouse.
      enabled: "{{ var('ews_source', 'demo' if project_name == 'early_warning' else '') == 'demo' }}"

  - name: demo_ews__enrolments
    description: One row per student, module and term. Simulated.
    config: *demo

  - name: demo_ews__students
    description: One row per student. Simulated.
    config: *demo

  - name: demo_ews__student_aliases
    description: One row per old id. Simulated.
    config: *demo

  - name: demo_ews__assessments
    description: One row per assessment. Simulated.
    config: *demo

  - name: demo_ews__submissions
    description: One row per attempt. Simulated.
    config: *demo

  - name: demo_ews__activity
    description: One row per student, module, day and kind of event. Simulated.
    config: *demo

  - name: demo_ews__signals
    description: One row per student and signal. Simulated.
    config: *demo

  - name: demo_ews__persistence
    description: One row per student and term. Simulated.
    config: *demo

  - name: demo_ews__vendor_predictions
    description: One row per enrolment. Simulated.
    config: *demo

  - name: demo_ews__advisers
    description: One row per student and adviser. Simulated.
    config: *demo

  - name: demo_ews__contacts
    description: One row per attempt to reach a student. Simulated.
    config: *demo
