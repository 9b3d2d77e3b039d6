# From any connector's parts to the inputs. This needs the staged terms and aliases, so it is not among the sources.
models:
  - name: platform_ews__users
    description: One row per user of the platform's courses, with the student id that they go by.
    config: &any
      enabled: "{{ var('ews_platform', '') in ['moodle', 'canvas', 'moodle_logs'] }}"

  - name: platform_ews__guesses
    description: >
      One row per course that `courses` does not list and each module and term that its name and dates
      point to. They are blank if there is none.
    config: *any

  - name: platform_ews__courses
    description: One row per course, module and term, from `courses` or, while that is empty, from the guesses.
    config: *any

  - name: platform_ews__places
    description: One row per course, user and enrolment, with the days on which what they do there belongs to it.
    config: *any

  - name: platform_ews__activity
    description: One row per enrolment and row of the connector's events.
    config: *any

  - name: platform_ews__tally
    description: One row per course and fate of its events and people, which is `used` or why they are not.
    config: *any

  - name: platform_ews__terms
    description: One row per term, with the dates that most of its courses have.
    config: &with_tables
      enabled: "{{ var('ews_platform', '') in ['moodle', 'canvas'] }}"

  - name: platform_ews__enrolments
    description: One row per student, module, term and period of enrolment, with the course total as its mark.
    config: *with_tables

  - name: platform_ews__assessments
    description: One row per piece of work, module and term.
    config: *with_tables

  - name: platform_ews__submissions
    description: One row per hand-in and mark, and per deadline that is a student's own.
    config: *with_tables

  - name: platform_ews__signals
    description: One row per signal of the institution's, and per enrolment and day with the attendance so far.
    config:
      enabled: "{{ var('ews_platform', '') == 'moodle' }}"
