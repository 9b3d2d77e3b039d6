models:
  - name: moodle_logs_ews__events
    description: One row per download, user, day and kind of event.
    config: &chosen
      enabled: "{{ var('ews_platform', '') == 'moodle_logs' }}"
