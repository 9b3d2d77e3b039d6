"""What `ews` says while dbt runs, in place of dbt's two lines for every model and test."""

import sys
from collections import Counter
from typing import Any

STAGES = {
    "int_ews__settings": "Reading and checking the inputs...",
    "int_ews__history_features": "Working out the features...",
    "int_ews__fit": "Fitting and testing on past terms, if a new model is due...",
    "stored_ews__audits": "Auditing for recall gaps...",
    "int_ews__scores": "Scoring current students...",
}
GATE_TEST = "ews_the_newest_model_passes_the_gate"
WARNINGS_SHOWN = 3


class Narrator:
    """A dbt callback. It passes on what the project logs, but only a few warnings of each kind."""

    def __init__(self) -> None:
        self.warnings: Counter[str] = Counter()

    def __call__(self, event: Any) -> None:
        # An operation's result, unlike a model's, does not carry its error.
        if event.info.name in ("RunningOperationCaughtError", "RunningOperationUncaughtError"):
            _complain(event.data.exc)
        elif line := self._line(event):
            # One write, so that two threads' lines stay apart.
            print(f"{line}\n", end="", flush=True)

    def _line(self, event: Any) -> str | None:
        if event.info.name == "NodeExecuting":
            return STAGES.get(event.data.node_info.node_name)
        if event.info.name != "JinjaLogInfo":
            return None
        node = event.data.node_info
        if node.resource_type != "test" or node.node_name == GATE_TEST:
            return str(event.data.msg)
        self.warnings[node.node_name] += 1
        if self.warnings[node.node_name] == WARNINGS_SHOWN + 1:
            return "  More like these are in ews__alerts."
        is_shown = self.warnings[node.node_name] <= WARNINGS_SHOWN
        return f"  Warning: {event.data.msg}" if is_shown else None


def explain_failures(invocation: Any) -> None:
    for result in getattr(invocation.result, "results", []):
        if result.status == "error" and result.message:
            _complain(result.message)
        # The gate's test has already said why it failed.
        elif result.status == "fail" and result.node.name != GATE_TEST:
            _complain(f"The test {result.node.name} failed. Run it again with --verbose.")
    if invocation.exception:
        _complain(str(invocation.exception) or "Interrupted.")


def _complain(message: str) -> None:
    """The project refuses through dbt's errors, whose headings and call stacks help no user."""
    lines = message.splitlines()
    if message.startswith(("Compilation Error", "Runtime Error")) and len(lines) > 1:
        lines = [line.strip() for line in lines[1:] if line.strip()[:1] not in ("", ">")]
    print("ews:", "\n".join(lines), file=sys.stderr)
