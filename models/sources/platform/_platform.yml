# A connector is a folder of models named <platform>_ews__<part>. They know the platform's rules and keep its
# ids; models/staging/platform matches them to students, modules and terms. The parts are:
#   users        the institution's ids for each user
#   courses      each course's own code and dates
#   members      each period for which somebody was in a course, with their course total
#   work         each piece of work
#   submissions  hand-ins, released marks and personal deadlines
#   events       the log, summed by day, with the reason that any of it is left out
models:
  - name: platform_ews__files
    description: >
      One row per row of the platform's files but its log, per table that was found, and per problem in
      reading them. They share a table, since a model for each would slow every build. It has no rows
      when the platform is read from a schema.
    config: &from_files
      materialized: ews_python
      enabled: "{{ var('ews_platform', '') in ['moodle', 'canvas', 'moodle_logs'] }}"

  - name: platform_ews__log_files
    description: One row per row of the platform's log files, or per file that cannot be read.
    config:
      <<: *from_files
      meta: {read_in_place: true}
