# Your own project names the repository's git URL instead: see docs/start-with-dbt.md.
packages:
  - local: ../..
