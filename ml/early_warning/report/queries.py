"""The report's SQL, in DuckDB's dialect. No query returns a student's row or id."""

SHOWN = "list_contains($versions, model_version)"

AUDIT = f"""
    from fairness_audit
    where {SHOWN} and (kind <> 'pair' or (status = 'watch' and not could_be_chance))
    order by kind, attribute, group_value, scope
"""

# For each version, the group that the gate is most concerned about, beside its attribute's others.
DIAGNOSIS = f"""
    with widest as (
        select model_version, attribute, group_value
        from fairness_audit
        where {SHOWN} and kind = 'attribute' and recall_gap > 0 and status <> 'too_small'
        qualify 1 = row_number() over (
            partition by model_version
            order by status in ('fail', 'overridden') desc, recall_gap desc, attribute, group_value
        )
    )
    select own.*, (
        select weighted_avg(rest.at_risk_auc, rest.at_risk_outcomes)
        from gap_diagnosis as rest
        where
            (rest.model_version, rest.family, rest.attribute)
            = (own.model_version, own.family, own.attribute)
            and rest.group_value <> own.group_value
    ) as others_auc
    from gap_diagnosis as own
    semi join widest using (model_version, attribute, group_value)
    order by own.reliance desc, own.family
"""

# The export of remedies marks no small cells, so it follows the audit's.
REMEDIES = f"""
    select remedies.*, exists (
        from fairness_audit as audit
        where
            (audit.model_version, audit.attribute, audit.group_value)
            = (remedies.model_version, remedies.attribute, remedies.group_value)
            and audit.is_suppressed
    ) as is_suppressed
    from remedies
    where {SHOWN}
    order by fold = 'deployed' desc, fold desc, remedy
"""

PERSISTENCE = f"from persistence_audit where {SHOWN} order by attribute, group_value"

# What blocks a version that is wanted, and what was accepted of one that is in use.
GATE_FINDINGS = """
    select versions.checkpoint, findings.* exclude (reason), findings.reason as accepted_because
    from gate_findings as findings
    inner join model_versions as versions using (model_version)
    where if(is_overridden, is_serving, is_candidate or is_pinned)
    order by versions.checkpoint, findings.message
"""

PUBLISHED = """
    select count(*) as enrolments, count(*) filter (is_flagged) as flagged
    from predictions
    having least(flagged, enrolments - flagged) >= greatest($smallest, 1)
"""

LIVE_GAPS = """
    from live_fairness
    qualify status in ('fail', 'watch') or 1 = row_number() over (
        partition by term_id, checkpoint
        order by status = 'too_small', recall_gap desc, attribute, group_value
    )
    order by status = 'fail' desc, term_id desc, checkpoint, attribute, group_value
"""

DRIFT = """
    select
        measure,
        count(*) as compared,
        count(*) filter (is_drifting) as drifting,
        max(effect_size) filter (enrolments >= $smallest) as largest
    from drift
    group by measure
    order by drifting desc, measure
"""

# The earlier term's size is not exported, so a change is given by its direction, not its values.
DRIFTING = """
    select
        term_id, checkpoint, measure, subject, reference_term_id, effect_size,
        current_value > reference_value as is_higher,
        enrolments < $smallest as is_suppressed
    from drift
    where is_drifting
    order by is_suppressed, effect_size desc, measure, subject, term_id, checkpoint
"""

INPUT_PROBLEMS = """
    select input_name, column_name, fix
    from input_problems
    where severity <> 'note'
    group by all
    order by all
"""

OVERRIDES = """
    from deployments
    where decision = 'overridden'
    order by decided_on desc, checkpoint, decision_number desc
"""
