models:
  - name: stg_ews__advisers
    description: >
      One row per student and term, with their adviser. With no term, it is for any term.

  - name: stg_ews__contacts
    description: >
      One row per distinct attempt to reach a student. It `is_known` if dated before today.
