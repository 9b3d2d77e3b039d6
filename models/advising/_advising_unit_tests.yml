unit_tests:
  - name: a_student_who_did_not_reply_is_on_next_mondays_list_until_the_third_try
    model: int_ews__contact_standing
    config: &self_test {enabled: "{{ var('ews_self_test', false) }}"}
    overrides: &today
      macros: {ews_as_of: "cast('2024-04-01' as date)"}
    given:
      - input: ref('stg_ews__contacts')
        format: csv
        rows: |
          student_id,contacted_on,result,is_known
          reached,2024-03-18,reached,true
          third_list,2024-03-15,reached,true
          on_friday,2024-03-29,no_reply,true
          just_tried,2024-03-30,no_reply,true
          rang_back,2024-03-20,no_reply,true
          rang_back,2024-03-20,reached,true
          thrice,2024-02-05,no_reply,true
          thrice,2024-02-12,no_reply,true
          thrice,2024-02-19,no_reply,true
          answered_between,2024-02-05,no_reply,true
          answered_between,2024-02-12,no_reply,true
          answered_between,2024-02-19,reached,true
          answered_between,2024-03-25,no_reply,true
          tomorrow,2024-04-02,reached,false
    expect:
      format: csv
      rows: |
        student_id,is_recent
        reached,true
        third_list,false
        on_friday,false
        just_tried,true
        rang_back,true
        thrice,true
        answered_between,false

  - name: a_contact_makes_room_for_the_next_student_unless_they_have_got_worse
    model: int_ews__caseloads
    config: *self_test
    given:
      - input: ref('ews__predictions')
        format: csv
        rows: |
          student_id,term_id,programme_id,is_flagged,engagement_status,p_at_risk
          reached,t,law,true,low,0.9
          next,t,law,true,low,0.8
          later,t,law,true,low,0.7
          fine,t,law,false,low,0.1
          slipping,t,law,true,low,0.6
          unassigned,t,law,true,low,0.5
      - input: ref('stg_ews__advisers')
        format: csv
        rows: |
          student_id,term_id,adviser_id
          reached,,a
          next,,a
          later,,a
          fine,,a
          slipping,,a
          slipping,t,b
      - input: ref('int_ews__contact_standing')
        format: csv
        rows: |
          student_id,is_recent
          reached,true
          slipping,true
      - input: ref('int_ews__student_trends')
        format: csv
        rows: |
          student_id,term_id,risk_today,risk_at_contact,risk_week_ago,was_flagged_week_ago,was_no_contact_week_ago
          reached,t,0.9,0.85,0.85,true,false
          next,t,0.8,,0.95,true,false
          later,t,0.7,,0.2,false,false
          slipping,t,0.6,0.4,0.4,true,false
    expect:
      format: csv
      rows: |
        student_id,adviser_id,priority,change
        reached,a,contacted,same
        next,a,this_week,better
        later,a,watch,new
        fine,a,,new
        slipping,b,this_week,worse
        unassigned,,this_week,new

  - name: a_build_that_was_run_again_or_dated_ahead_is_not_what_was_published
    model: int_ews__publications
    config: *self_test
    overrides: *today
    given:
      - input: ref('ews__prediction_history')
        format: csv
        rows: |
          student_id,module_id,term_id,as_of_date,publication_number,is_flagged
          mended,m,t,2024-03-23,1,true
          same,m,t,2024-03-23,1,true
          mended,m,t,2024-03-23,2,false
          mended,m,t,2025-01-01,3,true
    expect:
      rows:
        - {student_id: mended, is_flagged: false}
        - {student_id: same, is_flagged: true}

  - name: a_module_is_above_usual_only_past_its_worst_term_and_a_small_one_is_withheld
    model: ews__module_outlook
    config: *self_test
    given:
      - input: ref('int_ews__publications')
        rows: []
      - input: ref('ews__predictions')
        format: sql
        rows: |
          select n as student_id, module_id, 't' as term_id, 0.5 as p_at_risk
          from generate_series(1, 40) as numbers (n)
          inner join (values ('hard', 40), ('uneven', 40), ('misread', 40), ('new', 40), ('tiny', 5), ('next', 20))
              as sizes (module_id, size)
              on n <= size
      - input: ref('int_ews__module_norms')
        format: csv
        rows: |
          term_id,module_id,past_terms,past_students,usual_share,lowest_share,highest_share,highest_expected
          t,hard,2,400,0.3,0.25,0.35,0.4
          t,uneven,2,400,0.3,0.05,0.55,0.4
          t,misread,2,400,0.3,0.25,0.35,0.52
          t,tiny,2,400,0.3,0.25,0.35,0.4
    expect:
      rows:
        - {module_id: hard, standing: above_usual, students: 40}
        - {module_id: uneven, standing: usual, students: 40}
        - {module_id: misread, standing: usual, students: 40}
        - {module_id: new, standing: no_history, students: 40}
        - {module_id: tiny, standing: withheld, students: null}
        - {module_id: next, standing: withheld, students: null}
