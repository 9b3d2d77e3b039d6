early_warning:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('EWS_DATABASE', 'early_warning.duckdb') }}"
      threads: 2
      settings:
        # Beyond this, DuckDB spills to disk. Python needs about as much again.
        memory_limit: "{{ env_var('EWS_MEMORY', '2GB') }}"
        preserve_insertion_order: false

    # The PG variables are the ones that psql reads.
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', 'localhost') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      dbname: "{{ env_var('PGDATABASE') }}"
      user: "{{ env_var('PGUSER') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      schema: "{{ env_var('EWS_SCHEMA', 'early_warning') }}"
      threads: 2

    # Spark inside dbt's own process. EWS_SPARK_DIR holds the tables and their catalogue.
    spark:
      type: spark
      method: session
      host: unused
      schema: "{{ env_var('EWS_SCHEMA', 'early_warning') }}"
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('EWS_SPARK_MASTER', 'local[*]') }}"
        spark.driver.memory: "{{ env_var('EWS_SPARK_MEMORY', '4g') }}"
        spark.sql.shuffle.partitions: "{{ env_var('EWS_SPARK_PARTITIONS', '8') }}"
        spark.sql.warehouse.dir: "{{ env_var('EWS_SPARK_DIR', 'spark-warehouse') }}/tables"
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ env_var('EWS_SPARK_DIR', 'spark-warehouse') }}/catalogue;create=true"
        spark.sql.session.timeZone: UTC
        # Otherwise Spark rewrites ${x} in a column's name.
        spark.sql.variable.substitute: "false"
        # The tables' files are closed to other users.
        spark.hadoop.fs.permissions.umask-mode: "027"
        # The web page would show queries to anyone who can reach this machine.
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: ERROR

    # A cluster behind Spark Connect, with its own catalogue, storage and table format.
    spark_connect:
      type: spark
      method: session
      host: unused
      schema: "{{ env_var('EWS_SCHEMA', 'early_warning') }}"
      threads: 2
      server_side_parameters:
        spark.remote: "{{ env_var('SPARK_REMOTE') }}"
        spark.sql.session.timeZone: UTC
        spark.sql.variable.substitute: "false"
