"""The audit of any classifier's output: the dbt project's own SQL, run on DuckDB."""
