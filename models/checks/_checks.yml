models:
  - name: int_ews__layout_problems
    description: One row per problem with a file, a column or a required value.

  - name: int_ews__registry_problems
    description: One row per problem in terms, grades and enrolments.

  - name: int_ews__platform_problems
    description: One row per problem in assessments, submissions and activity.

  - name: int_ews__student_problems
    description: One row per problem in students, signals and persistence.

  - name: int_ews__evidence_problems
    description: One row per reason that the finished terms cannot support a model.
