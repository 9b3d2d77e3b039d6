"""One model or several?

A programme gets its own model only if that measurably beats the shared one. One that shares few
modules with the rest is pooled only if pooling is shown to be no worse.
"""

from dataclasses import replace

from early_warning.study.evidence import Gain, gains, listed
from early_warning.study.notebook import Notebook

OVERLAP_FLOOR = 0.1
SHARED = {False: "shared", True: "shared, knowing the programme"}
OWN = "a model for each"


def run(notebook: Notebook) -> None:
    overlaps = notebook.overlaps
    if len(overlaps) < 2:
        notebook.conclude("There is only one programme, so there is nothing to pool.")
        return
    unrelated = sorted(name for name, overlap in overlaps.items() if overlap < OVERLAP_FLOOR)
    notebook.conclude(
        f"Of {len(overlaps)} programmes, these share under {OVERLAP_FLOOR:.0%} of their modules"
        f" with any other: {listed(unrelated)}."
    )

    shared = _choose_shared(notebook)
    variants = {
        shared: notebook.variant(own_model_programmes=()),
        OWN: notebook.variant(own_model_programmes=tuple(sorted(overlaps))),
    }
    overall = gains(notebook.compare(variants, reference=shared, shows_reference=False))
    results = notebook.compare(variants, reference=shared, by=["programme_id"])
    if not overall:
        return

    # A programme with no training rows had the shared model on both sides, which shows nothing.
    was_taught = results["train_validation_gap"].notna()
    gained = gains(results[(results["variant"] == OWN) & was_taught], by="programme_id")
    own = {name: why for name in sorted(gained) if (why := reason_to_part(gained, name, overlaps))}
    unjudged = sorted(set(overlaps) - set(gained))
    notebook.spec = replace(notebook.spec, own_model_programmes=tuple(own))
    notebook.pooled_programmes = [name for name in unrelated if name in gained and name not in own]
    notebook.conclude(
        f"A model for each programme moves AUC by {overall[OWN]} overall. Own model: {listed(own)}."
        f" Unrelated, but shown to be no worse pooled: {listed(notebook.pooled_programmes)}."
        f" Too few earlier outcomes to judge, so left pooled: {listed(unjudged)}."
    )
    for name, why in own.items():
        notebook.conclude(f"{name} gets its own model: {why}. It moves AUC by {gained[name]}.")


def reason_to_part(gained: dict[str, Gain], name: str, overlaps: dict[str, float]) -> str | None:
    """`gained` is what each programme gains from a model of its own."""
    if gained[name].is_real(len(gained)):
        return "that measurably beats the shared one"
    if overlaps[name] < OVERLAP_FLOOR and not (-gained[name]).is_no_worse():
        return "it is unrelated to the rest, and pooling was not shown to be no worse"
    return None


def _choose_shared(notebook: Notebook) -> str:
    knows = notebook.spec.knows_programme
    variants = {
        name: notebook.variant(knows_programme=value, own_model_programmes=())
        for value, name in SHARED.items()
    }
    if gained := gains(notebook.compare(variants, reference=SHARED[knows])):
        change = gained[SHARED[not knows]]
        notebook.spec = replace(notebook.spec, knows_programme=knows != change.is_real())
        notebook.conclude(
            f"Knowing the programme adds {-change if knows else change} of AUC to a shared model."
            f" {'Change' if change.is_real() else 'Keep'} knows_programme."
        )
    return SHARED[notebook.spec.knows_programme]
