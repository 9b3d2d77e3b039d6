unit_tests:
  - name: a_useless_model_is_blocked_and_a_weak_one_warns
    model: int_ews__quality_checks
    config: {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('stored_ews__versions')
        format: csv
        rows: |
          model_version,auc_gain,auc_gain_standard_error
          sound,-0.02,0.02
          untested,,
          coin_toss,,
          timid,,
          weak,,
          flags_all,,
          memorised,,
          worse,-0.05,0.01
      - input: ref('ews__model_metrics')
        format: csv
        rows: |
          model_version,fold,enrolments,at_risk_outcomes,at_risk_auc,at_risk_recall,flag_rate,train_validation_gap
          sound,pooled,1000,200,0.55,0.71,0.59,0.04
          coin_toss,pooled,1000,200,0.53,0.8,0.5,0
          timid,pooled,1000,200,0.8,0.69,0.5,0
          weak,pooled,1000,200,0.8,0.8,0.61,0.06
          flags_all,pooled,1000,200,0.8,0.99,0.91,0
          memorised,pooled,1000,200,0.8,0.8,0.5,0.16
          worse,pooled,1000,200,0.8,0.8,0.5,0
    expect:
      rows:
        - {model_version: untested, check_name: no_walk_forward_evidence, is_blocking: true}
        - {model_version: coin_toss, check_name: auc_not_above_chance, is_blocking: true}
        - {model_version: timid, check_name: recall_under_target, is_blocking: true}
        - {model_version: weak, check_name: too_many_flagged, is_blocking: false}
        - {model_version: weak, check_name: overfitted, is_blocking: false}
        - {model_version: flags_all, check_name: too_many_flagged, is_blocking: true}
        - {model_version: memorised, check_name: overfitted, is_blocking: true}
        - {model_version: worse, check_name: worse_than_current, is_blocking: true}
