models:
  - name: ews__programme_overlap
    description: >
      One row per programme: how far it shares modules with the others.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__programme_overlap_keeps_its_grain
          arguments: {columns: [programme_id]}
    columns:
      - name: programme_id
        description: '{{ doc("ews_programme_id") }}'
        data_type: string
      - name: modules
        description: The module codes that its students have taken.
        data_type: bigint
      - name: overlap
        description: The share of them that students of another programme have taken too.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
      - name: has_own_model
        description: Whether `ews_model` gives it a model of its own.
        data_type: boolean
