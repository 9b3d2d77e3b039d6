models:
  - name: oulad_ews__raw_courses
    description: One row per module and term, as in courses.csv.
    config: &raw
      materialized: ews_python
      enabled: &is_oulad "{{ var('ews_source', '') == 'oulad' }}"

  - name: oulad_ews__raw_assessments
    description: One row per assessment, as in assessments.csv.
    config: *raw

  - name: oulad_ews__raw_student_info
    description: One row per enrolment, as in studentInfo.csv.
    config: *raw

  - name: oulad_ews__raw_student_registration
    description: One row per enrolment, as in studentRegistration.csv.
    config: *raw

  - name: oulad_ews__raw_student_assessment
    description: One row per submission, as in studentAssessment.csv.
    config: *raw

  - name: oulad_ews__raw_vle
    description: One row per page of the learning platform, as in vle.csv.
    config: *raw

  - name: oulad_ews__raw_student_vle
    description: One row per count of a student's clicks on a page in a day, as in studentVle.csv.
    config:
      <<: *raw
      meta: {read_in_place: true}

  - name: oulad_ews__terms
    description: One row per term, which ends with its longest module.
    config:
      enabled: *is_oulad

  - name: oulad_ews__enrolments
    description: One row per student, module and term. Each module stands for a programme.
    config:
      enabled: *is_oulad

  - name: oulad_ews__students
    description: One row per student, as recorded in their earliest term.
    config:
      enabled: *is_oulad

  - name: oulad_ews__assessments
    description: One row per assessment.
    config:
      enabled: *is_oulad

  - name: oulad_ews__submissions
    description: One row per submission. A score carried over from an earlier attempt is known before term.
    config:
      enabled: *is_oulad

  - name: oulad_ews__activity
    description: One row per count of clicks on a page in a day. Repeated rows are real clicks.
    config:
      enabled: *is_oulad
      materialized: view
