name: example_university
profile: example_university

flags:
  send_anonymous_usage_stats: false

vars:
  ews_source: project
  ews_inputs:
    terms: terms
    enrolments: enrolments
    students: students
    grades: grades
    fairness_overrides: fairness_overrides
  # Only because the simulated registry stops here. Without it, a build is as of today.
  ews_as_of_date: "2026-11-02"

models:
  example_university:
    +materialized: view
    registry:
      +materialized: table
      +schema: registry
    # Student attributes stay out of the schema that BI tools can read.
    early_warning_inputs:
      +schema: registry

seeds:
  example_university:
    # dbt guesses a seed's types, and would read a group of 01, or an empty column, as a number.
    grades:
      +full_refresh: true
      +column_types: {grade: text, outcome: text, mark: text}
    fairness_overrides:
      +full_refresh: true
      +column_types:
        {model_version: text, attribute: text, group_value: text, approved_by: text, reason: text, expires_on: text}
