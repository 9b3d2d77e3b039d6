"""Programs that a test needs, and a developer may not have."""

import os

import pytest


def require(is_present, what):
    """Skip without it, except in CI, where a skip would hide that nothing was tested."""
    if not is_present:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{what} is not installed")
