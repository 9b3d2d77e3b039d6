models:
  - name: canvas_ews__users
    description: One row per login that has an SIS id.
    config: &chosen
      enabled: "{{ var('ews_platform', '') == 'canvas' }}"

  - name: canvas_ews__courses
    description: One row per course.
    config: *chosen

  - name: canvas_ews__members
    description: One row per enrolment, deleted ones included.
    config: *chosen

  - name: canvas_ews__work
    description: One row per published and graded assignment.
    config: *chosen

  - name: canvas_ews__submissions
    description: One row per student and assignment that is set for them.
    config: *chosen

  - name: canvas_ews__visits
    description: One row per student, course, quarter hour and kind in tonight's log, and per reason for leaving requests out.
    config: *chosen

  - name: stored_ews__canvas_visits
    description: One row per visit that any build has seen. Canvas keeps only 30 days, so this is history.
    config: *chosen

  - name: canvas_ews__events
    description: One row per student, course, day and kind, and per reason for leaving out tonight's requests.
    config: *chosen
