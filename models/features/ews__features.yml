# Each feature is declared here and nowhere else. In its `meta`:
#   family      the model in models/features/ that computes it
#   subject     features on one subject add up to one reason. Of a list, the first with something to say
#   concern     what an adviser reads when the figure stands out for the worse, and `strength` for the
#               better. {feature:format} or {feature:noun} is a figure, and {share} the classmates beyond it
#   stands_out  `worse` is the bad end. Two thirds of the class must be better off, or with `is_count`,
#               any figure above 0 will do. A concern may also need figures `under` or `over` limits.
#               The lowest `order` in a subject speaks (2 unless given), and then the most extreme
#   from_peers  it moves when another student's record does, so only a wide change causes a refit
#   is_erratic  its mean moves in sound data, with deadlines or as records build up, so drift watches only
#               how often it is missing
#   revision    raise it when the meaning changes, which retires models fitted on the old one
models:
  - name: ews__features
    description: >
      One row per enrolment and checkpoint reached, holding only what was known before the
      cut-off. It covers the students enrolled and not withdrawn at that point. A null means not
      observed.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__features_keeps_its_grain
          arguments: {columns: [point_key]}
    columns: &columns
      - name: point_key
        description: A hash of the student, module, term and checkpoint.
        data_type: bigint
      - name: student_id
        description: '{{ doc("ews_student_id") }}'
        data_type: string
      - name: module_id
        description: '{{ doc("ews_module_id") }}'
        data_type: string
      - name: term_id
        description: '{{ doc("ews_term_id") }}'
        data_type: string
      - name: checkpoint
        description: '{{ doc("ews_checkpoint") }}'
        data_type: string
      - name: programme_id
        description: '{{ doc("ews_programme_id") }}'
        data_type: string
      - name: study_mode
        description: '{{ doc("ews_study_mode") }}'
        data_type: string
      - name: cutoff_date
        description: The features hold what was known before this date.
        data_type: date
      - name: is_late_joiner
        description: Enrolled after the cut-off. Always false, since nobody has a row before they enrol.
        data_type: boolean

      - name: module_credits
        description: Credits of this module, as recorded on the enrolment.
        data_type: &number "{{ 'double' if target.type == 'spark' else 'double precision' }}"
        config: {meta: {family: enrolment, subject: load}}
      - name: modules_this_term
        description: Modules that the student is taking this term.
        data_type: *number
        config: {meta: {family: enrolment, subject: load}}
      - name: credits_this_term
        description: Credits of all those modules.
        data_type: *number
        config:
          meta:
            family: enrolment
            subject: load
            stands_out: {worse: high}
            concern: "Taking {credits_this_term:credit} this term, more than {share} of classmates"
      - name: load_percentile
        description: Percentile of those credits among peers, from 0 to 1.
        data_type: *number
        config: {meta: {family: enrolment, from_peers: true, subject: load}}
      - name: days_enrolled_before_start
        description: Days from enrolling to the start of term; negative for a late enrolment.
        data_type: *number
        config:
          meta:
            family: enrolment
            subject: joining
            stands_out: {worse: low, under: {days_enrolled_before_start: 8}}
            concern: "Enrolled {days_enrolled_before_start:days_before} term began, later than {share} of classmates"

      - name: cumulative_gpa
        description: Credit-weighted mean of all earlier marks, out of 100.
        data_type: *number
        config:
          meta:
            family: history
            subject: earlier_marks
            stands_out: {worse: low, under: {cumulative_gpa: 69.5}}
            concern: "Earlier modules average {cumulative_gpa:.0f} out of 100, lower than {share} of classmates"
            strength: "Earlier modules average {cumulative_gpa:.0f} out of 100, higher than {share} of classmates"
      - name: recent_gpa
        description: The same, with each term counting for about 70% of the next.
        data_type: *number
        config: {meta: {family: history, subject: earlier_marks}}
      - name: rolling_gpa
        description: The same, over the last two terms studied.
        data_type: *number
        config: {meta: {family: history, subject: earlier_marks}}
      - name: last_term_gpa
        description: The same, over the last term studied.
        data_type: *number
        config:
          meta:
            family: history
            subject: earlier_marks
            stands_out: {worse: low, under: {last_term_gpa: 69.5}}
            concern: "Last term averaged {last_term_gpa:.0f} out of 100, lower than {share} of classmates"
            strength: "Last term averaged {last_term_gpa:.0f} out of 100, higher than {share} of classmates"
      - name: lowest_prior_mark
        description: The lowest earlier mark.
        data_type: *number
        config: {meta: {family: history, subject: earlier_marks}}
      - name: prior_passes
        description: Earlier results in the middle or high band.
        data_type: *number
        config:
          meta:
            family: history
            is_erratic: true
            subject: earlier_results
            stands_out: {worse: low}
            strength: "Has passed {prior_passes:module}, more than {share} of classmates"
      - name: prior_fails
        description: Earlier results in the at-risk band, other than withdrawals.
        data_type: *number
        config:
          meta:
            family: history
            is_erratic: true
            subject: earlier_results
            stands_out: {worse: high, is_count: true}
            concern: "Had a low result in {prior_fails:earlier module}"
      - name: prior_withdrawals
        description: Earlier withdrawals from the census day on.
        data_type: *number
        config:
          meta:
            family: history
            is_erratic: true
            subject: earlier_results
            stands_out: {worse: high, is_count: true}
            concern: "Has left {prior_withdrawals:module} before the end"
      - name: prior_at_risk_share
        description: Share of earlier results that were fails or withdrawals.
        data_type: *number
        config: {meta: {family: history, is_erratic: true, subject: earlier_results}}
      - name: prior_terms
        description: Terms with a result on record.
        data_type: *number
        config:
          meta:
            family: history
            is_erratic: true
            subject: earlier_results
            stands_out: {worse: low, under: {prior_terms: 1}, order: 3}
            concern: "New, with no earlier results on record"
      - name: usual_credits
        description: Mean credits in those terms.
        data_type: *number
        config: {meta: {family: history, is_erratic: true, subject: load}}
      - name: days_since_last_term
        description: Days from the start of the last term studied to the start of this one.
        data_type: *number
        config: {meta: {family: history, is_erratic: true, subject: earlier_results}}
      - name: earlier_attempts
        description: "Earlier attempts at this module: `prior_attempts` if given, else counted."
        data_type: *number
        config:
          meta:
            family: history
            subject: earlier_results
            stands_out: {worse: high, is_count: true, order: 1}
            concern: "Repeating this module, after {earlier_attempts:earlier attempt}"

      - name: module_at_risk_rate
        description: Share at risk in the module's finished cohorts of the last three years.
        data_type: *number
        config:
          meta:
            family: module
            from_peers: true
            is_erratic: true
            subject: module
            stands_out: {worse: high}
            concern: "A hard module: {module_at_risk_rate:.0%} of its recent students left or had a low result"
      - name: module_high_rate
        description: Share in the high band in those cohorts.
        data_type: *number
        config: {meta: {family: module, from_peers: true, is_erratic: true, subject: module}}

      - name: work_missed
        description: Assessments that the student owes, due since they joined and not handed in.
        data_type: *number
        config: {meta: {family: coursework, subject: missed_work}}
      - name: missed_share
        description: The same, as a share of those due.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: missed_work
            stands_out: {worse: high, is_count: true, order: 1}
            concern: "Has not handed in {work_missed:assessment} ({missed_share:.0%} of those due)"
            strength: "Has handed in all of the work due"
      - name: progress_percentile
        description: Percentile among peers of assessments handed in, less those due.
        data_type: *number
        config:
          meta:
            family: coursework
            from_peers: true
            subject: missed_work
            stands_out: {worse: low}
            concern: "Has handed in less work so far than {share} of classmates"
            strength: "Further on with the coursework than {share} of classmates"
      - name: work_late
        description: Due assessments handed in after their date.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: timing
            stands_out: {worse: high, order: 1}
            concern: "Handed in {work_late:assessment} late"
      - name: promptness_percentile
        description: Mean percentile of how early each piece of work came in.
        data_type: *number
        config:
          meta:
            family: coursework
            from_peers: true
            subject: timing
            stands_out: {worse: low, under: {work_late: 1, work_missed: 1}}
            concern: "Leaves work closer to the deadline than {share} of classmates"
            strength: "Is quicker to hand work in than {share} of classmates"
      - name: days_since_hand_in
        description: Days from the latest hand-in of this term to the cut-off.
        data_type: *number
        config: {meta: {family: coursework, is_erratic: true, subject: missed_work}}
      - name: mean_score
        description: Mean of the marked scores, out of 100.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: marks
            stands_out: {worse: low, under: {mean_score: 69.5}, order: 1}
            concern: "Marked work averages {mean_score:.0f} out of 100, lower than {share} of classmates"
            strength: "Marked work averages {mean_score:.0f} out of 100, higher than {share} of classmates"
      - name: score_above_peers
        description: Weighted mean of how far each score is above the peers' mean, in standard deviations.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, subject: marks}}
      - name: points_above_peers
        description: The same, in points out of 100.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, subject: marks}}
      - name: lowest_score
        description: The lowest marked score.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: marks
            stands_out: {worse: low, under: {lowest_score: 50}}
            concern: "Scored only {lowest_score:.0f} out of 100 on one piece of work"
      - name: lowest_score_percentile
        description: The lowest percentile of any marked score.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, subject: marks}}
      - name: weight_earned_share
        description: Score earned out of 100 on the weight so far, with missed work as 0.
        data_type: *number
        config: {meta: {family: coursework, subject: [missed_work, marks]}}
      - name: marks_earned_percentile
        description: Percentile among peers of the weighted marks earned so far.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, subject: [missed_work, marks]}}
      - name: quiz_score_percentile
        description: Mean percentile of quiz scores among peers, from 0 to 1.
        data_type: *number
        config:
          meta:
            family: coursework
            from_peers: true
            subject: marks
            stands_out: {worse: low, order: 3, under: {mean_score: 80}}
            concern: "Quiz scores are lower than those of {share} of classmates"
            strength: "Quiz scores are higher than those of {share} of classmates"
      - name: quiz_time_percentile
        description: Mean percentile of time on task in quizzes.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, subject: marks}}
      - name: assignment_score_percentile
        description: Mean percentile of the other scores.
        data_type: *number
        config:
          meta:
            family: coursework
            from_peers: true
            subject: marks
            stands_out: {worse: low, order: 3, under: {mean_score: 80}}
            concern: "Assignment scores are lower than those of {share} of classmates"
            strength: "Assignment scores are higher than those of {share} of classmates"
      - name: practice_done_share
        description: Share of the optional work past its date that was handed in. Optional work has no weight.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: practice
            stands_out: {worse: low}
            concern: "Has done less of the optional work than {share} of classmates"
            strength: "Has done more of the optional work than {share} of classmates"
      - name: practice_score_percentile
        description: Mean percentile of the scores for optional work, which no other average includes.
        data_type: *number
        config:
          meta:
            family: coursework
            from_peers: true
            subject: practice
            stands_out: {worse: low, order: 3}
            concern: "Scores for optional work are lower than those of {share} of classmates"
      - name: other_modules_mean_score
        description: Mean score across the student's other current modules.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: other_modules
            stands_out: {worse: low, under: {other_modules_mean_score: 60}}
            concern: "Work in other modules averages only {other_modules_mean_score:.0f} out of 100"
            strength: "Work in other modules averages {other_modules_mean_score:.0f} out of 100"
      - name: other_modules_missed_share
        description: Share of due work missed in those modules.
        data_type: *number
        config:
          meta:
            family: coursework
            subject: other_modules
            stands_out: {worse: high, is_count: true, order: 1}
            concern: "Has not handed in {other_modules_missed_share:.0%} of the work due in other modules"

      - name: active_days_percentile
        description: Percentile among peers of days with any activity, per day enrolled.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low}
            concern: "On the platform on fewer days than {share} of classmates"
            strength: "On the platform on more days than {share} of classmates"
      - name: regularity_percentile
        description: Percentile of weeks with any activity.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low, order: 3, under: {activity_percentile: 0.5}}
            concern: "Has had more weeks away from the platform than {share} of classmates"
      - name: steadiness_percentile
        description: Percentile of how evenly the events are spread over the weeks.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: activity_percentile
        description: Percentile of all events.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low}
            concern: "Less active than {share} of classmates"
            strength: "More active than {share} of classmates"
      - name: login_percentile
        description: Percentile of logins.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: resource_view_percentile
        description: Percentile of resource views.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low, order: 4, under: {activity_percentile: 0.5}}
            concern: "Opens fewer materials than {share} of classmates"
            strength: "Opens more materials than {share} of classmates"
      - name: forum_percentile
        description: Percentile of forum events.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low, order: 4, under: {activity_percentile: 0.5}}
            concern: "Uses the forums less than {share} of classmates"
      - name: quiz_activity_percentile
        description: Percentile of quiz events.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low, order: 4, under: {activity_percentile: 0.5}}
            concern: "Practises quizzes less than {share} of classmates"
      - name: other_tools_percentile
        description: Percentile of events of any other kind.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: time_on_platform_percentile
        description: Percentile of time on the platform.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low, order: 4, under: {activity_percentile: 0.5}}
            concern: "Spends less time on the platform than {share} of classmates"
      - name: last_month_percentile
        description: Percentile of events in the last 28 days.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low}
            concern: "In the last four weeks, less active than {share} of classmates"
            strength: "In the last four weeks, more active than {share} of classmates"
      - name: last_week_percentile
        description: Percentile of events in the last 7 days.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: low, order: 3, under: {last_month_percentile: 0.5}}
            concern: "In the last week, less active than {share} of classmates"
      - name: recent_days_percentile
        description: Percentile of active days, with each week counting for half of the next.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: recent_activity_percentile
        description: Percentile of weekly events on a log scale, with each week counting for 70% of the next.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: activity_trend
        description: "`last_month_percentile` minus `activity_percentile`."
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: days_since_active
        description: Days from the student's last activity to the module's.
        data_type: *number
        config:
          meta:
            family: engagement
            from_peers: true
            subject: activity
            stands_out: {worse: high, over: {days_since_active: 6}, order: 1}
            concern: "Has not visited the module's site for {days_since_active:day}"
      - name: is_record_too_thin
        description: 1 when the module is logged but this student's record is too thin to measure.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: is_module_not_logged
        description: 1 when under a fifth of the module appears in the log.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, subject: activity}}
      - name: is_stopped
        description: 1 when the student has left no trace in any module for two weeks, against their own habit. They are always flagged.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, is_erratic: true, subject: activity}}

      - name: engagement_status
        description: '{{ doc("ews_engagement_status") }}'
        data_type: string
      - name: actual_band
        description: '{{ doc("ews_actual_band") }}'
        data_type: string
      - name: term_day
        description: '{{ doc("ews_term_day") }}'
        data_type: integer

  - name: ews__current_features
    description: >
      One row per active enrolment, holding what was known before the as-of date. On a checkpoint's
      own day, it is that checkpoint's row of ews__features.
    config: {access: public, schema: null, contract: {enforced: true}}
    data_tests:
      - early_warning.ews_grain:
          name: ews__current_features_keeps_its_grain
          arguments: {columns: [student_id, module_id, term_id]}
    columns: *columns
