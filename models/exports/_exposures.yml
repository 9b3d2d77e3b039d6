exposures:
  - name: ews_adviser_worklist
    label: Advisers' worklist
    type: dashboard
    description: Who to contact, in what order, and why. Build it in your own BI tool.
    owner: {name: Student advising}
    depends_on:
      - ref('ews__worklist')
      - ref('ews__predictions')
      - ref('ews__prediction_reasons')

  - name: ews_report
    label: Report for leadership
    type: analysis
    description: The page that `ews report` draws from the Parquet exports. It holds no student rows.
    owner: {name: Institutional research}
    depends_on:
      - ref('ews__accuracy_by_week')
      - ref('ews__alerts')
      - ref('ews__blocked_models')
      - ref('ews__contact_audit')
      - ref('ews__contact_effect')
      - ref('ews__deployments')
      - ref('ews__drift')
      - ref('ews__drift_summary')
      - ref('ews__fairness_audit')
      - ref('ews__gate_findings')
      - ref('ews__input_problems')
      - ref('ews__live_fairness')
      - ref('ews__live_metrics')
      - ref('ews__model_curves')
      - ref('ews__model_metrics')
      - ref('ews__model_versions')
      - ref('ews__module_outlook')
      - ref('ews__persistence_audit')
      - ref('ews__prediction_summary')
      - ref('ews__remedies')
      - ref('ews__small_cells')
      - ref('ews__vendor_comparison')
      - ref('ews__widest_gaps')
