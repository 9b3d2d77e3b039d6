early_warning:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('EWS_DATABASE', 'early_warning.duckdb') }}"
      threads: 2
