import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from early_warning.model.flags import Ranking

scores_with_ties = st.lists(st.integers(0, 12), min_size=1, max_size=60).map(np.array)
quick = settings(max_examples=40, derandomize=True, deadline=None)


def population(size, programme="art", is_in_population=True):
    return pd.DataFrame(
        {
            "point_key": np.arange(size) * 7919,
            "term_id": "t",
            "programme_id": programme,
            "is_in_population": is_in_population,
        }
    )


@quick
@given(scores_with_ties, st.floats(0.01, 1))
def test_flags_cover_the_share_from_the_top_and_treat_ties_alike(scores, share):
    flags = Ranking(population(len(scores)), scores, ["programme_id"]).flags({(): share})
    assert flags.mean() >= share - 1e-9
    assert flags.all() or scores[flags].min() > scores[~flags].max()
    assert (scores > scores[flags].min()).mean() < share + 1e-9


@quick
@given(scores_with_ties.map(lambda scores: scores.repeat(20)), scores_with_ties)
def test_late_joiners_meet_the_cutoff_and_move_nobody(scores, late_scores):
    alone = Ranking(population(len(scores)), scores, []).flags({(): 0.3})
    rows = pd.concat([population(len(scores)), population(len(late_scores), "art", False)])
    together = Ranking(rows, np.concatenate([scores, late_scores]), []).flags({(): 0.3})
    assert together.tolist() == [*alone, *(late_scores >= scores[alone].min())]


def test_each_group_reaches_the_target_however_well_it_is_predicted():
    random = np.random.default_rng(0)
    rows = population(20_000, np.repeat(["clear", "noisy"], 10_000))
    is_at_risk = random.random(len(rows)) < 0.25
    signal = is_at_risk * np.where(rows["programme_id"] == "clear", 3, 0.5)
    earlier, later = (
        Ranking(rows, signal + random.normal(size=len(rows)), ["programme_id"]) for _ in range(2)
    )
    flags = later.flags(earlier.learn_shares(is_at_risk, 0.8))
    recalls = pd.Series(flags)[is_at_risk].groupby(rows["programme_id"]).mean()
    assert recalls.between(0.77, 0.83).all()


def test_a_new_group_takes_its_parents_share_and_a_tiny_one_its_cutoff():
    rows = population(203, ["old"] * 100 + ["new"] * 100 + ["tiny"] * 3)
    scores = np.concatenate([np.arange(200.0), [-1, -2, -3]])
    flags = Ranking(rows, scores, ["programme_id"]).flags({(): 0.25, ("old",): 0.5})
    counts = pd.Series(flags).groupby(rows["programme_id"]).sum()
    assert counts.to_dict() == {"old": 50, "new": 25, "tiny": 0}
