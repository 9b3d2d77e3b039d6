from hypothesis import given, settings
from hypothesis import strategies as st

from early_warning.report.curves import Step, merge_small

counts = st.integers(0, 30)
steps = st.lists(st.builds(lambda yes, no: Step(yes + no, yes), counts, counts), max_size=20)


@settings(derandomize=True, deadline=None)
@given(steps, st.integers(1, 25))
def test_no_step_of_a_curve_is_a_small_cell_and_nobody_is_lost(steps, smallest):
    def is_large(step):
        return min(step.at_risk, step.enrolments - step.at_risk) >= smallest

    merged, total = merge_small(steps, smallest), sum(steps, Step())
    assert all(map(is_large, merged))
    assert sum(merged, Step()) == (total if is_large(total) else Step())
    if all(map(is_large, steps)):
        assert merged == steps
