models:
  - name: ews__input_problems
    description: >
      One row per problem found in the inputs. An error stops the build before it publishes.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__input_problems_keeps_its_grain
          arguments: {columns: [input_name, example, fix]}
    columns:
      - name: input_name
        description: The input, such as `enrolments`.
        data_type: string
      - name: column_name
        description: The column at fault, if it is one column.
        data_type: string
      - name: rows_affected
        description: How many rows, or repeated keys, have the problem.
        data_type: bigint
      - name: example
        description: One of them, in words.
        data_type: string
      - name: severity
        description: "`error`, `warning` or `note`."
        data_type: string
      - name: fix
        description: What to do.
        data_type: string
