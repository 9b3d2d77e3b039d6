unit_tests:
  - name: a_log_that_goes_missing_drifts_and_one_that_has_only_now_begun_does_not
    model: ews__drift
    config: {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('int_ews__drift_references')
        format: csv
        rows: |
          term_id,checkpoint,measure,subject,enrolments,mean,reference_term_id,reference_enrolments,reference_mean
          t,mid,module_log_coverage,lost,200,0,a,200,1
          t,mid,module_log_coverage,lost,200,0,b,200,1
          t,mid,module_log_coverage,begun,200,1,a,200,0
          t,mid,module_log_coverage,begun,200,1,b,200,0
    expect:
      rows:
        - {subject: lost, is_drifting: true}
        - {subject: begun, is_drifting: false}
