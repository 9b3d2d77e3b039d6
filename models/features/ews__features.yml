# Each feature is declared here and nowhere else. In its `meta`:
#   family      the model in models/features/ that computes it
#   wording     what an adviser reads, with {feature:format} for the student's own figures.
#               Features that share a wording make one reason
#   from_peers  it moves when another student's record does, so only a wide change causes a refit
#   is_erratic  its mean swings between days of a sound term, so drift watches only how often it is missing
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
        config: {meta: {family: enrolment, wording: "Studying {module_credits:g} credits on this enrolment"}}
      - name: modules_this_term
        description: Modules that the student is taking this term.
        data_type: *number
        config: {meta: {family: enrolment, wording: "Modules this term: {modules_this_term:g}"}}
      - name: credits_this_term
        description: Credits of all those modules.
        data_type: *number
        config: {meta: {family: enrolment, wording: "Credits this term: {credits_this_term:g}"}}
      - name: load_percentile
        description: Percentile of those credits among peers, from 0 to 1.
        data_type: *number
        config: {meta: {family: enrolment, from_peers: true, wording: "Taking more credits than {load_percentile:.0%} of classmates"}}
      - name: days_enrolled_before_start
        description: Days from enrolling to the start of term; negative for a late enrolment.
        data_type: *number
        config: {meta: {family: enrolment, wording: "Enrolled {days_enrolled_before_start:days_before} term began"}}

      - name: cumulative_gpa
        description: Credit-weighted mean of all earlier marks, out of 100.
        data_type: *number
        config: {meta: {family: history, wording: &average "Earlier modules average {cumulative_gpa:.0f} out of 100"}}
      - name: recent_gpa
        description: The same, with each term counting for about 70% of the next.
        data_type: *number
        config: {meta: {family: history, wording: *average}}
      - name: rolling_gpa
        description: The same, over the last two terms studied.
        data_type: *number
        config: {meta: {family: history, wording: "The last two terms average {rolling_gpa:.0f} out of 100"}}
      - name: last_term_gpa
        description: The same, over the last term studied.
        data_type: *number
        config: {meta: {family: history, wording: "Last term averaged {last_term_gpa:.0f} out of 100"}}
      - name: lowest_prior_mark
        description: The lowest earlier mark.
        data_type: *number
        config: {meta: {family: history, wording: "Lowest earlier mark is {lowest_prior_mark:.0f} out of 100"}}
      - name: prior_passes
        description: Earlier results in the middle or high band.
        data_type: *number
        config: {meta: {family: history, wording: &record "Earlier modules: {prior_passes:g} passed, {prior_fails:g} not yet passed, {prior_withdrawals:g} left early"}}
      - name: prior_fails
        description: Earlier results in the at-risk band, other than withdrawals.
        data_type: *number
        config: {meta: {family: history, wording: *record}}
      - name: prior_withdrawals
        description: Earlier withdrawals from the census day on.
        data_type: *number
        config: {meta: {family: history, wording: *record}}
      - name: prior_at_risk_share
        description: Share of earlier results that were fails or withdrawals.
        data_type: *number
        config: {meta: {family: history, wording: *record}}
      - name: prior_terms
        description: Terms with a result on record.
        data_type: *number
        config: {meta: {family: history, wording: "Earlier terms on record: {prior_terms:g}"}}
      - name: usual_credits
        description: Mean credits in those terms.
        data_type: *number
        config: {meta: {family: history, wording: "Usually takes {usual_credits:.0f} credits a term"}}
      - name: days_since_last_term
        description: Days from the start of the last term studied to the start of this one.
        data_type: *number
        config: {meta: {family: history, wording: "Previous term of study began {days_since_last_term:g} days before this one"}}
      - name: earlier_attempts
        description: "Earlier attempts at this module: `prior_attempts` if given, else counted."
        data_type: *number
        config: {meta: {family: history, wording: "Earlier attempts at this module: {earlier_attempts:g}"}}

      - name: module_at_risk_rate
        description: Share at risk in the module's finished cohorts of the last three years.
        data_type: *number
        config: {meta: {family: module, from_peers: true, wording: "{module_at_risk_rate:.0%} of recent students found this module hard"}}
      - name: module_high_rate
        description: Share in the high band in those cohorts.
        data_type: *number
        config: {meta: {family: module, from_peers: true, wording: "{module_high_rate:.0%} of recent students reached the top band in this module"}}

      - name: work_missed
        description: Assessments that the student owes, due since they joined and not handed in.
        data_type: *number
        config: {meta: {family: coursework, wording: &missed "Assessments still to hand in: {work_missed:g}, or {missed_share:.0%} of those due"}}
      - name: missed_share
        description: The same, as a share of those due.
        data_type: *number
        config: {meta: {family: coursework, wording: *missed}}
      - name: progress_percentile
        description: Percentile among peers of assessments handed in, less those due.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: "Further on with the coursework than {progress_percentile:.0%} of classmates"}}
      - name: work_late
        description: Due assessments handed in after their date.
        data_type: *number
        config: {meta: {family: coursework, wording: "Assessments handed in after the due date: {work_late:g}"}}
      - name: promptness_percentile
        description: Mean percentile of how early each piece of work came in.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: "Hands work in earlier than {promptness_percentile:.0%} of classmates"}}
      - name: days_since_hand_in
        description: Days from the latest hand-in of this term to the cut-off.
        data_type: *number
        config: {meta: {family: coursework, is_erratic: true, wording: "Days since work was last handed in: {days_since_hand_in:g}"}}
      - name: mean_score
        description: Mean of the marked scores, out of 100.
        data_type: *number
        config: {meta: {family: coursework, wording: &marked "Marked work averages {mean_score:.0f} out of 100"}}
      - name: score_above_peers
        description: Weighted mean of how far each score is above the peers' mean, in standard deviations.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: *marked}}
      - name: points_above_peers
        description: The same, in points out of 100.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: *marked}}
      - name: lowest_score
        description: The lowest marked score.
        data_type: *number
        config: {meta: {family: coursework, wording: &lowest "Lowest score so far is {lowest_score:.0f} out of 100"}}
      - name: lowest_score_percentile
        description: The lowest percentile of any marked score.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: *lowest}}
      - name: weight_earned_share
        description: Score earned out of 100 on the weight so far, with missed work as 0.
        data_type: *number
        config: {meta: {family: coursework, wording: &earned "Has earned {weight_earned_share:.0f}% of the marks available so far"}}
      - name: marks_earned_percentile
        description: Percentile among peers of the weighted marks earned so far.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: *earned}}
      - name: quiz_score_percentile
        description: Mean percentile of quiz scores among peers, from 0 to 1.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: "Quiz scores are ahead of {quiz_score_percentile:.0%} of classmates"}}
      - name: quiz_time_percentile
        description: Mean percentile of time on task in quizzes.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: "Spends longer on quizzes than {quiz_time_percentile:.0%} of classmates"}}
      - name: assignment_score_percentile
        description: Mean percentile of the other scores.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: "Assignment scores are ahead of {assignment_score_percentile:.0%} of classmates"}}
      - name: practice_done_share
        description: Share of the optional work past its date that was handed in. Optional work has no weight.
        data_type: *number
        config: {meta: {family: coursework, wording: "Has done {practice_done_share:.0%} of the optional work"}}
      - name: practice_score_percentile
        description: Mean percentile of the scores for optional work, which no other average includes.
        data_type: *number
        config: {meta: {family: coursework, from_peers: true, wording: "Scores for optional work are ahead of {practice_score_percentile:.0%} of classmates"}}
      - name: other_modules_mean_score
        description: Mean score across the student's other current modules.
        data_type: *number
        config: {meta: {family: coursework, wording: "Work in other modules averages {other_modules_mean_score:.0f} out of 100"}}
      - name: other_modules_missed_share
        description: Share of due work missed in those modules.
        data_type: *number
        config: {meta: {family: coursework, wording: "{other_modules_missed_share:.0%} of work due in other modules not handed in"}}

      - name: active_days_percentile
        description: Percentile among peers of days with any activity, per day enrolled.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "On the platform on more days than {active_days_percentile:.0%} of classmates"}}
      - name: regularity_percentile
        description: Percentile of weeks with any activity.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: &regular "Visits more regularly than {regularity_percentile:.0%} of classmates"}}
      - name: steadiness_percentile
        description: Percentile of how evenly the events are spread over the weeks.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: *regular}}
      - name: activity_percentile
        description: Percentile of all events.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "More active on the platform than {activity_percentile:.0%} of classmates"}}
      - name: login_percentile
        description: Percentile of logins.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Logs in more often than {login_percentile:.0%} of classmates"}}
      - name: resource_view_percentile
        description: Percentile of resource views.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Opens more materials than {resource_view_percentile:.0%} of classmates"}}
      - name: forum_percentile
        description: Percentile of forum events.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Uses the forums more than {forum_percentile:.0%} of classmates"}}
      - name: quiz_activity_percentile
        description: Percentile of quiz events.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Practises quizzes more than {quiz_activity_percentile:.0%} of classmates"}}
      - name: other_tools_percentile
        description: Percentile of events of any other kind.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Uses the platform's other tools more than {other_tools_percentile:.0%} of classmates"}}
      - name: time_on_platform_percentile
        description: Percentile of time on the platform.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Spends longer on the platform than {time_on_platform_percentile:.0%} of classmates"}}
      - name: last_month_percentile
        description: Percentile of events in the last 28 days.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: &recent "In the last four weeks, more active than {last_month_percentile:.0%} of classmates"}}
      - name: last_week_percentile
        description: Percentile of events in the last 7 days.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: *recent}}
      - name: recent_days_percentile
        description: Percentile of active days, with each week counting for half of the next.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: *recent}}
      - name: recent_activity_percentile
        description: Percentile of weekly events on a log scale, with each week counting for 70% of the next.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: *recent}}
      - name: activity_trend
        description: "`last_month_percentile` minus `activity_percentile`."
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: *recent}}
      - name: days_since_active
        description: Days from the student's last activity to the module's.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, wording: "Days without a visit to the platform: {days_since_active:g}"}}
      - name: is_record_too_thin
        description: 1 when the module is logged but this student's record is too thin to measure.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true}}
      - name: is_module_not_logged
        description: 1 when under a fifth of the module appears in the log.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true}}
      - name: is_stopped
        description: 1 when the student has left no trace in any module for two weeks, against their own habit. They are always flagged.
        data_type: *number
        config: {meta: {family: engagement, from_peers: true, is_erratic: true}}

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
