name: early_warning
version: 0.1.0
profile: early_warning
require-dbt-version: [">=1.11.0", "<2.0.0"]

test-paths: [tests/dbt]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false

models:
  early_warning:
    +materialized: table
    +schema: ews_internal

seeds:
  early_warning:
    +schema: ews_internal
