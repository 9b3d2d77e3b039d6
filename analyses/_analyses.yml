# `ews check` prints these. No build runs them.
analyses:
  - name: ews_modelling_outlook
    description: One row per sentence on what the inputs allow to be modelled.

  - name: ews_audit_outlook
    description: One row per attribute, on which of its groups are large enough to judge.
