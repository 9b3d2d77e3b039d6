example_university:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: university.duckdb
      threads: 2
