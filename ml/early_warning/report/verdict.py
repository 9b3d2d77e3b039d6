"""Where each of the two models stands, and the verdict on the build as a whole."""

from dataclasses import dataclass

from early_warning.warehouse.exported import Row

# From most to least in need of attention. `held` is blocked with an older version still scoring.
STATES = ("blocked", "held", "unfitted", "bad_pin", "overridden", "pinned", "approved")


@dataclass(frozen=True)
class Standing:
    name: str
    candidate: Row | None
    serving: Row | None

    @property
    def state(self) -> str:
        if self.candidate is None:
            return "unfitted"
        if self.serving is None:
            return "blocked"
        if self.candidate["decision"] == "blocked":
            return "held"
        if self.serving["decision"] == "overridden":
            return "overridden"
        return "pinned" if self.serving["is_pinned"] else "approved"

    @property
    def version(self) -> Row | None:
        """The version in use or, with none, the proposed one."""
        return self.serving or self.candidate

    @property
    def versions(self) -> list[Row]:
        """The proposed version, and the one in use if that is another."""
        both = (
            [self.candidate] if self.candidate == self.serving else [self.candidate, self.serving]
        )
        return [version for version in both if version]


@dataclass(frozen=True)
class Verdict:
    state: str
    models: list[Standing]

    def where(self, *states: str) -> list[Standing]:
        return [model for model in self.models if model.state in states]

    @property
    def serving(self) -> list[Row]:
        return [model.serving for model in self.models if model.serving]


def judge(versions: list[Row], alerts: list[Row]) -> Verdict:
    def version(name: str, role: str) -> Row | None:
        return next((v for v in versions if v["checkpoint"] == name and v[role]), None)

    both = [
        Standing(name, version(name, "is_candidate"), version(name, "is_serving"))
        for name in ("start", "in_term")
    ]
    # With nothing dated within a term to learn from, no in_term model is wanted.
    models = [model for model in both if model.versions or model.name == "start"]
    states = [model.state for model in models]
    # With every candidate fitted and cleared, all that can still fail the gate is a pin.
    if any(alert["topic"] == "gate" for alert in alerts):
        states.append("bad_pin")
    return Verdict(min(states, key=STATES.index), models)
