import importlib.util
import os

import pytest


@pytest.fixture(scope="session")
def require():
    """Skips a test whose host is not installed. `make test-hosts` makes that a failure."""

    def check(module):
        if importlib.util.find_spec(module) is None:
            stop = pytest.fail if os.environ.get("RICHINPUT_REQUIRE_HOSTS") else pytest.skip
            stop(f"{module} is not installed")

    return check
