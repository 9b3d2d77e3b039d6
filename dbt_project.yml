name: early_warning
version: 0.1.0
profile: early_warning
require-dbt-version: [">=1.11.0", "<2.0.0"]

test-paths: [tests/dbt]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false

# Both do nothing unless this project's models are selected.
on-run-start: "{{ early_warning.ews_before_build() }}"
on-run-end: "{{ early_warning.ews_after_build(results) }}"

models:
  early_warning:
    +materialized: ews_table
    +pre-hook: "{{ early_warning.ews_before_retried_model() }}{{ early_warning.ews_before_model() }}"
    +post-hook: "{{ early_warning.ews_after_model() }}"
    # A public table says so in its own YAML, and lands in the target's schema.
    +schema: ews_internal
    # Incremental models are history: they only ever grow, and --full-refresh leaves them be.
    +full_refresh: false
    +incremental_strategy: append
    +on_schema_change: append_new_columns

    study:
      +tags: [ews_study]

seeds:
  early_warning:
    # Otherwise a seed keeps its old column types after an upgrade.
    +full_refresh: true
    +schema: ews_internal
