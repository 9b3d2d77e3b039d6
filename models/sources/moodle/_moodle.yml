models:
  - name: moodle_ews__users
    description: One row per user who has an ID number.
    config: &chosen
      enabled: "{{ var('ews_platform', '') == 'moodle' }}"

  - name: moodle_ews__courses
    description: One row per course.
    config: *chosen

  - name: moodle_ews__events
    description: One row per course, user, day and kind of event, and one for each event that traces something lost.
    config: *chosen

  - name: moodle_ews__roles
    description: One row per course and user who has, or once had, a role in it.
    config: *chosen

  - name: moodle_ews__members
    description: One row per enrolment, deleted ones included.
    config: *chosen

  - name: moodle_ews__groups
    description: One row per group, member and grouping, with those who were in it until they were unenrolled.
    config: *chosen

  - name: moodle_ews__marks
    description: One row per grade item, user and mark that they could see, and one for each exclusion.
    config: *chosen

  - name: moodle_ews__weights
    description: One row per grade item, with its share of the course total out of 100.
    config: *chosen

  - name: moodle_ews__work
    description: One row per assignment, quiz and other graded item.
    config: *chosen

  - name: moodle_ews__set_work
    description: One row per assignment or quiz and member of its course, with their team and their own deadline.
    config: *chosen

  - name: moodle_ews__hand_ins
    description: One row per student and attempt at an assignment or quiz, their team's included.
    config: *chosen

  - name: moodle_ews__submissions
    description: One row per hand-in and mark, or else per member and piece of work.
    config: *chosen

  - name: moodle_ews__attendance
    description: One row per student and session at which they were marked.
    config: *chosen
