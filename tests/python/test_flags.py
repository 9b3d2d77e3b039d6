import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from early_warning.model.calibration import probability
from early_warning.model.flags import Ranking

scores_with_ties = st.lists(st.integers(-4, 4), min_size=1, max_size=60).map(np.array)
quick = settings(max_examples=40, derandomize=True, deadline=None)


def population(size, programme="art", day=0):
    keys = np.random.default_rng(0).integers(2**60, size=size)
    labels = {"term_id": "t", "term_day": day, "programme_id": programme, "is_in_population": True}
    return pd.DataFrame({"student_key": keys, "enrolment_key": keys, **labels})


@quick
@given(scores_with_ties, st.floats(0.01, 0.99))
def test_flags_go_down_from_the_top_just_far_enough_to_cover_the_share(scores, share):
    flags = Ranking(population(len(scores)), ["programme_id"]).flags(scores, {(): share})
    risk = probability(scores) / probability(scores).sum()
    assert flags.all() or scores[flags].min() >= scores[~flags].max()
    assert risk[flags].sum() - risk[flags].min() < share + 1e-9
    assert risk[flags].sum() >= share - 1e-9


@pytest.mark.parametrize("by_risk", [True, False])
def test_a_tie_is_drawn_by_lot_in_any_row_order_and_never_flags_everybody(by_risk):
    rows = population(1000)
    flags = Ranking(rows, [], by_risk=by_risk).flags(np.zeros(1000), {(): 0.3})
    backwards = Ranking(rows[::-1], [], by_risk=by_risk).flags(np.zeros(1000), {(): 0.3})
    assert flags.sum() == pytest.approx(300, abs=1)
    assert flags.tolist() == backwards[::-1].tolist()


def test_each_group_reaches_the_target_on_each_day_however_well_it_is_predicted():
    random = np.random.default_rng(0)
    rows = population(40_000, np.repeat(["clear", "noisy"], 20_000), np.tile([7, 70], 20_000))
    is_at_risk = random.random(len(rows)) < 0.25
    clarity = np.where(rows["programme_id"] == "clear", 1, 0.3) * (1 + (rows["term_day"] > 7))

    def log_odds():
        signal = is_at_risk * clarity + random.normal(size=len(rows))
        return (clarity * (signal - clarity / 2) - np.log(3)).to_numpy()

    ranking = Ranking(rows, ["programme_id"])
    flags = pd.Series(ranking.flags(log_odds(), ranking.learn_shares(log_odds(), is_at_risk, 0.8)))
    days = [rows["programme_id"], rows["term_day"]]
    assert flags[is_at_risk].groupby(days).mean().between(0.77, 0.83).all()
    assert flags.groupby(days).mean()["clear", 70] < flags.groupby(days).mean()["clear", 7] - 0.1


def test_a_new_group_takes_its_parents_share_and_a_tiny_one_its_cutoff():
    rows = population(203, ["old"] * 100 + ["new"] * 100 + ["tiny"] * 3)
    scores = np.concatenate([np.arange(200.0), [-1, -2, -3]])
    ranking = Ranking(rows, ["programme_id"], by_risk=False)
    flags = ranking.flags(scores, {(): 0.25, ("old",): 0.5})
    counts = pd.Series(flags).groupby(rows["programme_id"]).sum()
    assert counts.to_dict() == {"old": 50, "new": 25, "tiny": 0}


def test_a_student_who_has_stopped_is_flagged_from_the_bottom_of_the_ranking():
    rows = population(100).assign(is_stopped=np.arange(100) == 0)
    flags = Ranking(rows, []).flags(np.linspace(-5, 0, 100), {(): 0.3})
    assert flags[0]
    assert not flags[1:50].any()
