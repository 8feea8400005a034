"""Facts about how this package is installed."""

from __future__ import annotations

import os
import sys
from importlib.util import find_spec


def version() -> str:
    from importlib import metadata

    try:
        return metadata.version("richinput")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def check_assist() -> None:
    """Raises ImportError, without running it, if a module of the host's hides our `assist`."""
    if module := sys.modules.get("assist"):
        found = getattr(module, "__file__", None)
    else:
        found = spec.origin if (spec := find_spec("assist")) else None
    ours = os.path.join(os.path.dirname(os.path.dirname(__file__)), "assist")
    if found and os.path.realpath(os.path.dirname(found)) != os.path.realpath(ours):
        raise ImportError(
            f"{found} hides the package `assist`, which richinput installs and needs: "
            "rename that module, or move it into a package",
            name="assist",
            path=found,
        )
