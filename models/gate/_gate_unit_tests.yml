unit_tests:
  - name: a_useless_model_is_blocked_and_a_weak_one_warns
    model: int_ews__quality_checks
    config: {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('stored_ews__versions')
        format: csv
        rows: |
          model_version,auc_gain,auc_gain_standard_error,checkpoint
          tiny,,,
          sound,-0.02,0.02,
          untested,,,
          coin_toss,,,
          timid,,,
          weak,,,
          flags_all,,,
          memorised,,,
          worse,-0.05,0.01,
          early,,,start
      - input: ref('ews__model_metrics')
        format: csv
        rows: |
          model_version,fold,enrolments,at_risk_outcomes,at_risk_auc,at_risk_recall,flag_rate,train_validation_gap
          sound,pooled,1000,200,0.55,0.71,0.59,0.04
          tiny,pooled,1000,49,0.8,0.8,0.5,0
          coin_toss,pooled,1000,200,0.53,0.8,0.5,0
          timid,pooled,1000,200,0.8,0.69,0.5,0
          weak,pooled,1000,200,0.8,0.8,0.61,0.06
          early,pooled,1000,200,0.8,0.8,0.61,0
          flags_all,pooled,1000,200,0.8,0.99,0.91,0
          memorised,pooled,1000,200,0.8,0.8,0.5,0.16
          worse,pooled,1000,200,0.8,0.8,0.5,0
    expect:
      rows:
        - {model_version: untested, check_name: no_walk_forward_evidence, is_blocking: true}
        - {model_version: tiny, check_name: too_little_evidence, is_blocking: true}
        - {model_version: coin_toss, check_name: auc_not_above_chance, is_blocking: true}
        - {model_version: timid, check_name: recall_under_target, is_blocking: true}
        - {model_version: weak, check_name: too_many_flagged, is_blocking: false}
        - {model_version: weak, check_name: overfitted, is_blocking: false}
        - {model_version: flags_all, check_name: too_many_flagged, is_blocking: true}
        - {model_version: memorised, check_name: overfitted, is_blocking: true}
        - {model_version: worse, check_name: worse_than_current, is_blocking: true}

  - name: a_finding_stands_unless_a_whole_override_in_date_names_it
    model: ews__gate_findings
    config: &self_test {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('stored_ews__versions')
        format: csv
        rows: |
          model_version,replaces_version
          sound,
          unfair,
          accepted,
          lapsed,
          useless,
          blinded,sound
          skipped,
      - input: ref('int_ews__audit_subjects')
        format: csv
        rows: |
          model_version,checkpoint,capacity,attribute
          sound,in_term,0,gender
          unfair,in_term,0,gender
          accepted,in_term,0,gender
          lapsed,in_term,0,gender
          useless,in_term,0,gender
          blinded,in_term,0,campus
          skipped,in_term,0,gender
      - input: ref('int_ews__judged_audits')
        format: csv
        rows: |
          model_version,checkpoint,capacity,kind,attribute,group_value,verdict
          sound,in_term,0,attribute,gender,male,watch
          unfair,in_term,0,attribute,gender,male,fail
          accepted,in_term,0,attribute,gender,male,fail
          lapsed,in_term,0,attribute,gender,male,fail
          useless,in_term,0,attribute,gender,male,pass
          blinded,in_term,0,attribute,campus,north,pass
      - input: ref('int_ews__quality_checks')
        format: csv
        rows: |
          model_version,check_name,is_blocking
          sound,too_many_flagged,false
          useless,auc_not_above_chance,true
      - input: ref('int_ews__lost_attributes')
        rows:
          - {model_version: blinded, check_name: lost_gender}
      - input: ref('stg_ews__fairness_overrides')
        format: csv
        rows: |
          model_version,attribute,group_value,is_complete,is_expired
          accepted,Gender,MALE,true,false
          lapsed,gender,male,true,true
          unfair,gender,male,false,false
          unfair,gender,female,true,false
    expect:
      rows:
        - {model_version: unfair, group_value: male, is_overridden: false}
        - {model_version: accepted, group_value: male, is_overridden: true}
        - {model_version: lapsed, group_value: male, is_overridden: false}
        - {model_version: useless, group_value: auc_not_above_chance, is_overridden: false}
        - {model_version: blinded, group_value: lost_gender, is_overridden: false}
        - {model_version: skipped, group_value: null, is_overridden: false}

  - name: the_newest_version_that_may_serve_does_unless_another_is_pinned
    model: ews__model_versions
    config: *self_test
    overrides:
      vars: {ews_pinned_versions: [pinned, pinned_but_blocked]}
    given:
      - input: ref('stored_ews__versions')
        format: csv
        rows: |
          model_version,checkpoint
          pinned,start
          newer_than_the_pin,start
          oldest,in_term
          last_approved,in_term
          for_other_features,in_term
          pinned_but_blocked,in_term
      - input: ref('ews__deployments')
        format: csv
        rows: |
          model_version,decision,decision_number
          pinned,approved,1
          newer_than_the_pin,approved,2
          oldest,approved,1
          last_approved,blocked,2
          last_approved,overridden,3
          for_other_features,approved,4
          pinned_but_blocked,approved,5
          pinned_but_blocked,blocked,6
      - input: ref('stored_ews__nominations')
        format: csv
        rows: |
          model_version,nomination_number
          pinned,1
          newer_than_the_pin,2
          oldest,1
          last_approved,2
          for_other_features,3
          pinned_but_blocked,4
      - input: ref('int_ews__version_standing')
        format: csv
        rows: |
          model_version,can_score
          pinned,true
          newer_than_the_pin,true
          oldest,true
          last_approved,true
          for_other_features,false
          pinned_but_blocked,true
    expect:
      rows:
        - {model_version: pinned, is_serving: true}
        - {model_version: newer_than_the_pin, is_serving: false}
        - {model_version: oldest, is_serving: false}
        - {model_version: last_approved, is_serving: true}
        - {model_version: for_other_features, is_serving: false}
        - {model_version: pinned_but_blocked, is_serving: false}

  - name: the_whole_term_fails_on_any_gap_over_the_limit_and_a_part_only_beyond_chance
    model: int_ews__judged_audits
    config: *self_test
    given:
      - input: ref('stored_ews__versions')
        rows:
          - {model_version: v, checkpoint: in_term}
      - input: ref('int_ews__audit_evidence')
        rows:
          - {model_version: v, checkpoint: in_term, capacity: 0, attribute: a, audit_number: 1}
          - {model_version: v, checkpoint: mid, capacity: 0, attribute: a, audit_number: 1}
          - {model_version: v, checkpoint: late, capacity: 0, attribute: a, audit_number: 1}
      # A z of 2.1 would be beyond chance alone, but not among four tests.
      - input: ref('stored_ews__audits')
        format: csv
        rows: |
          model_version,checkpoint,scope,recall_gap,gap_z,capacity,kind,attribute,audit_number,at_risk_outcomes,rest_at_risk_outcomes
          v,in_term,pooled,0.06,1,0,attribute,a,1,500,500
          v,in_term,recent,0.06,2.1,0,attribute,a,1,500,500
          v,in_term,early,0.06,2.4,0,attribute,a,1,500,500
          v,mid,pooled,0.06,2.1,0,attribute,a,1,500,500
          v,late,pooled,0.06,2.4,0,attribute,a,1,500,500
    expect:
      rows:
        - {checkpoint: in_term, scope: pooled, verdict: fail}
        - {checkpoint: in_term, scope: recent, verdict: watch}
        - {checkpoint: in_term, scope: early, verdict: fail}
        - {checkpoint: mid, scope: pooled, verdict: watch}
        - {checkpoint: late, scope: pooled, verdict: fail}
