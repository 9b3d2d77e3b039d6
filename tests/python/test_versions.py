import pytest

from early_warning.training.versions import Identity
from early_warning.warehouse.project import load_macros
from support.examples import FAMILIES, examples

ROWS = examples(terms=2, students=500).rows
FEATURES = [{"name": name, "revision": 1, "from_peers": name == "effort"} for name in FAMILIES]


def identity(rows=ROWS, **changes):
    defaults = load_macros("settings").ews_defaults()
    return Identity.of("mid", rows, {**defaults, "features": FEATURES, **changes})


def with_failures(count):
    passes = ROWS.index[ROWS["band"] == "high"][:count]
    return ROWS.assign(band=ROWS["band"].mask(ROWS.index.isin(passes), "at_risk"))


def test_a_version_ignores_the_date_paths_gate_settings_and_other_checkpoints():
    other = identity(
        as_of_date="2031-01-01", data_dir="elsewhere", max_recall_gap=1, checkpoints={"mid": "50%"}
    )
    assert other.version(remedies=[]) == identity().version(remedies=[])
    assert other.version(remedies=["reweight"]) != identity().version(remedies=[])


@pytest.mark.parametrize(
    ("changes", "reason", "can_score"),
    [
        ({"rows": with_failures(10)}, None, True),
        ({"rows": ROWS.assign(effort=ROWS["effort"] + 0.01)}, None, True),
        ({"rows": ROWS.assign(**{"signal:route=new": ROWS["own_events"].head(1)})}, None, True),
        ({"rows": ROWS.assign(own_events=11.0)}, "over 1% of the training rows changed", True),
        ({"rows": with_failures(11)}, "over 1% of the training rows changed", True),
        ({"rows": ROWS.iloc[11:]}, "over 1% of the training rows changed", True),
        ({"rows": examples(terms=3, students=500).rows}, "a term finished", True),
        ({"target_recall": 0.9}, "the model settings changed", True),
        ({"checkpoints": {"mid": 30}}, "the model settings changed", False),
        ({"band_cutoffs": [40, 70]}, "the model settings changed", False),
        (
            {"features": [{**each, "revision": 2} for each in FEATURES]},
            "the features changed",
            False,
        ),
    ],
)
def test_what_calls_for_a_refit_and_what_retires_a_version(changes, reason, can_score):
    stored, today = Identity.from_json(identity().to_json()), identity(**changes)
    assert stored.reason_to_refit(today, is_forced=False) == reason
    assert stored.can_score(today) == can_score
    assert stored.version(remedies=[]) != today.version(remedies=[])
