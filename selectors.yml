selectors:
  - name: daily
    description: Everything but the study.
    default: true
    definition:
      union:
        - "fqn:*"
        - "exposure:*"
        - exclude: ["tag:ews_study"]

  - name: study
    description: The model study, and the features that it needs. It fits and publishes no model.
    definition: "+tag:ews_study"
