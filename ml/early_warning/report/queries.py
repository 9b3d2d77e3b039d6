"""Which rows of the exports the page shows, and in what order. No figure is worked out here."""

TABLES = (
    *("alerts", "deployments", "drift", "drift_summary", "fairness_audit", "gate_findings"),
    *("input_problems", "live_fairness", "live_metrics", "model_curves", "model_metrics"),
    *("model_versions", "persistence_audit", "prediction_summary", "remedies", "small_cells"),
    *("accuracy_by_week", "blocked_models", "widest_gaps", "contact_audit", "contact_effect"),
    *("module_outlook", "vendor_comparison"),
)


def _marked(table: str, **keys: str) -> str:
    """A table with is_suppressed from ews__small_cells, whose columns `keys` matches to its own."""
    same = "".join(f" and small.{key} = own.{column}" for key, column in keys.items())
    return f"""
        from (select *, exists (
            from small_cells as small
            where small.table_name = 'ews__{table}' and small.checkpoint = own.checkpoint {same}
        ) as is_suppressed from {table} as own)
    """


_METRICS = _marked("model_metrics", model_version="model_version", term_id="fold")
_REMEDIES = _marked("remedies", model_version="model_version", term_id="fold", subject="remedy")
_LIVE = _marked("live_metrics", term_id="term_id")
_PROGRAMMES = _marked("drift", term_id="term_id", subject="subject")

# A row about one of the in_term model's checkpoints, and not about its whole term.
_IS_ONE_DAY = """checkpoint <> 'in_term'
    and model_version in (select model_version from model_versions where checkpoint = 'in_term')"""
_OWN = f"model_version = ? and not ({_IS_ONE_DAY})"

# Each field of a Model, for the version that is the query's parameter.
BY_VERSION = {
    "metrics": f"{_METRICS} where {_OWN} order by cutoff_date, fold",
    "checkpoints": f"""
        {_METRICS} where model_version = ? and fold = 'pooled' and {_IS_ONE_DAY}
        order by cutoff_date, checkpoint
    """,
    "weeks": "from accuracy_by_week where model_version = ? order by term_week",
    "audit": f"""
        select *, {_IS_ONE_DAY} as is_one_day from fairness_audit
        where model_version = ? and (kind <> 'pair' or (status = 'watch' and not could_be_chance))
            and not (is_one_day and (kind <> 'attribute' or status in ('pass', 'too_small')))
        order by kind, attribute, group_value, is_one_day, checkpoint, scope
    """,
    "diagnosis": "from widest_gaps where model_version = ? order by reliance desc, family",
    "remedies": f"""
        {_REMEDIES} where model_version = ?
        order by fold = 'deployed' desc, fold desc, attribute, group_value
    """,
    "curves": f"from model_curves where {_OWN} order by curve, step",
}

# Each list that the templates read about the build as a whole.
OVERALL = {
    "versions": "from model_versions order by fitted_on desc, checkpoint, model_version",
    # An input's alert quotes a record, and a measure's drift alert may describe a small cell.
    # The page tells of both from their own tables.
    "alerts": """
        from alerts where topic <> 'input' and not starts_with(message, 'Drift in ')
        order by topic, message
    """,
    # Once for each group: what blocks a wanted version, and what was accepted of one in use.
    "gate_findings": """
        select checkpoint, findings.* exclude (reason), findings.reason as accepted_because
        from gate_findings as findings
        inner join model_versions using (model_version)
        where if(is_overridden, is_serving, is_candidate or is_pinned)
        qualify 1 = row_number() over (
            partition by model_version, attribute, group_value
            order by not ends_with(message, '[pooled]'), starts_with(message, 'At '), message
        )
        order by checkpoint, message
    """,
    "blocked_models": "from blocked_models order by blocked_version, standing",
    "published": "from prediction_summary where not is_suppressed",
    # Each group over the whole term, or else at a checkpoint where it fails.
    "leavers": """
        select leavers.* from persistence_audit as leavers
        inner join model_versions as versions using (model_version)
        qualify 1 = row_number() over (
            partition by attribute, group_value
            order by
                status is distinct from 'fail', is_serving desc, versions.checkpoint = 'start',
                leavers.checkpoint <> versions.checkpoint, leavers.checkpoint
        )
        order by attribute <> 'overall', attribute, group_value
    """,
    "contacts": """
        from contact_audit order by term_id desc, attribute <> 'overall', attribute, group_value
    """,
    "effect": "from contact_effect",
    "modules": """
        from module_outlook
        order by standing = 'above_usual' desc, difference desc, expected_at_risk_share desc,
            module_id, term_id
    """,
    "vendor": """
        from vendor_comparison order by checkpoint, attribute <> 'overall', attribute, group_value
    """,
    "live_metrics": f"{_LIVE} order by term_id desc, checkpoint",
    "live_gaps": """
        from live_fairness
        qualify status in ('fail', 'watch') or 1 = row_number() over (
            partition by term_id, checkpoint
            order by status = 'too_small', recall_gap desc, attribute, group_value
        )
        order by status = 'fail' desc, term_id desc, checkpoint, attribute, group_value
    """,
    "drift": "from drift_summary order by drifting desc, measure",
    # The earlier term's size is not exported, so a change is given by its direction alone.
    "drifting": """
        select *, current_value > reference_value as is_higher
        from drift
        where is_drifting
        order by effect_size desc, measure, subject, term_id, checkpoint
    """,
    "programmes": f"""
        {_PROGRAMMES} where measure = 'expected_at_risk'
        order by if(is_suppressed, null, expected_at_risk) desc, subject, term_id, checkpoint
    """,
    "input_problems": """
        select distinct input_name, column_name, fix from input_problems where severity <> 'note'
        order by all
    """,
    "overrides": """
        from deployments where decision = 'overridden'
        order by decided_on desc, checkpoint, decision_number desc
    """,
    "study": "from study_findings",
}
