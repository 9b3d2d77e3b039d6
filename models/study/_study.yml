# The tables exist only after a study, so pytest checks their grain and no dbt test does.
models:
  - name: int_ews__study_rows
    description: >
      One row per training row, and per fold's row at a checkpoint, with the candidate features and
      the vendor's latest answer at its cut-off.

  - name: int_ews__study
    description: One row per finding or result of the last study.
    config: {materialized: ews_python}

  - name: ews__study_findings
    description: One row per verdict of the last study, in plain words and in order of `place`.
    config: &published {materialized: ews_python, schema: null, access: public}

  - name: ews__study_results
    description: >
      One row per experiment, checkpoint, scope, programme (null for all), variant and reference,
      with 95% intervals. docs/study.md describes the columns.
    config: *published
