"""The `ews` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from early_warning.errors import EarlyWarningError

COMMANDS: dict[str, str] = {
    "demo": "See the check, the build and the report on a simulated university.",
    "init": "Write a settings file, and a template for each input.",
    "check": "List every problem in your files, and what can be modelled and audited.",
    "build": "Fit, audit and publish predictions, and write the report.",
    "report": "Write the last build's verdict and evidence as one HTML page.",
    "worklist": "Write a workbook for each adviser, to work from and fill in.",
    "study": "Repeat the experiments that justify the model, and propose its settings.",
    "override": "Accept what blocks a model, by name and until a date.",
    "erase": "Remove a student from the history.",
    "audit": "Audit any classifier's predictions for recall gaps between groups.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit 0 on success, 1 when a check or the gate fails, and 2 on bad input."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(
        prog="ews",
        description="Student early warning, with a fairness gate.",
        epilog="Start with `ews demo`. For your own files, run `ews init` in an empty folder, then"
        " `ews check` and `ews build`. `ews COMMAND --help` lists a command's options.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that `ews --help` answers at once.
        if words[:1] == [name]:
            module = import_module(f"early_warning.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(words or ["--help"])
    try:
        return int(options.run(options))
    except (EarlyWarningError, OSError) as error:
        print(f"ews: {error}", file=sys.stderr)
        return 2
