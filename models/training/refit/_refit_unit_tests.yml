unit_tests:
  - name: a_change_of_meaning_retires_a_version_and_any_other_only_calls_for_a_refit
    model: int_ews__refit_reasons
    config: &self_test {enabled: "{{ var('ews_self_test', false) }}"}
    given:
      - input: ref('int_ews__wanted_models')
        rows:
          - checkpoint: start
            identity_json: &same >-
              {"features": ["a@1", "b@1"], "meaning": [60], "method": 1, "terms": ["t"], "training_settings": [6]}
      - input: ref('int_ews__earlier_versions')
        rows:
          - {model_version: corrected, checkpoint: start, identity_json: *same}
          - {model_version: rewritten, checkpoint: start, identity_json: *same}
          - {model_version: reranked, checkpoint: start, identity_json: *same}
          - {model_version: misdated, checkpoint: start, identity_json: *same}
          - {model_version: unwanted, checkpoint: mid, identity_json: *same}
          - model_version: behind
            checkpoint: start
            identity_json: >-
              {"features": ["a@1", "b@1"], "meaning": [60], "method": 1, "terms": ["s"], "training_settings": [6]}
          - model_version: retuned
            checkpoint: start
            identity_json: >-
              {"features": ["a@1", "b@1"], "meaning": [60], "method": 1, "terms": ["t"], "training_settings": [3]}
          - model_version: other_bands
            checkpoint: start
            identity_json: >-
              {"features": ["a@1", "b@1"], "meaning": [40], "method": 1, "terms": ["t"], "training_settings": [6]}
          - model_version: fewer_features
            checkpoint: start
            identity_json: >-
              {"features": ["a@1"], "meaning": [60], "method": 1, "terms": ["t"], "training_settings": [6]}
          - model_version: revised_feature
            checkpoint: start
            identity_json: >-
              {"features": ["a@1", "b@0"], "meaning": [60], "method": 1, "terms": ["t"], "training_settings": [6]}
          - model_version: format_1
            checkpoint: start
            identity_json: >-
              {"features": ["a@1", "b@1"], "meaning": [60], "terms": ["t"], "training_settings": [6]}
      - input: ref('int_ews__row_hashes')
        rows:
          - {checkpoint: start, term_id: t}
      - input: ref('int_ews__checkpoints')
        rows:
          - {checkpoint: mid, term_id: t, reached_on: 2024-03-01}
      - input: ref('int_ews__earlier_backtests')
        rows:
          - {model_version: corrected, checkpoint: mid, fold: t, cutoff_date: 2024-03-01}
          - {model_version: misdated, checkpoint: mid, fold: t, cutoff_date: 2024-03-02}
      - input: ref('int_ews__changed_rows')
        rows:
          - {model_version: corrected, changed_share: 0.01, moved_share: 0.05}
          - {model_version: reranked, changed_share: 0, moved_share: 0.06}
          - {model_version: rewritten, changed_share: 0.011}
    expect:
      rows:
        - {model_version: corrected, can_score: true, refit_reason: null}
        - {model_version: rewritten, can_score: true, refit_reason: over 1% of the training rows changed}
        - {model_version: reranked, can_score: true, refit_reason: over 5% of the training rows moved among their peers}
        - {model_version: misdated, can_score: true, refit_reason: a checkpoint moved}
        - {model_version: behind, can_score: true, refit_reason: a term finished}
        - {model_version: retuned, can_score: true, refit_reason: the model settings changed}
        - {model_version: other_bands, can_score: false, refit_reason: the model settings changed}
        - {model_version: fewer_features, can_score: true, refit_reason: the features changed}
        - {model_version: revised_feature, can_score: false, refit_reason: the features changed}
        - {model_version: format_1, can_score: true, refit_reason: this release fits models in another way}
