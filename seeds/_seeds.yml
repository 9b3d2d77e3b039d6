seeds:
  - name: ews_default_grades
    description: >
      One row per grade, with the outcome that it stands for and a nominal mark out of 100 for
      grade averages. The `grades` input adds to it and overrules it. No mark is written `none`,
      because dbt-spark cannot seed a null.

  - name: ews_activity_kinds
    description: >
      One row per known kind of event, with its category. Any other kind counts towards a
      student's total activity only.

  - name: ews_words
    description: >
      One row per word that a registry or platform uses for a status, a kind of work or the attempt
      that counts, with our word for it. Case is ignored, and a space or hyphen reads as an underscore.
