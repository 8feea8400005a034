"""The commands that a formula may use."""

from collections.abc import Mapping


def renderable_commands() -> Mapping[str, int]:
    """Each command's name, without its backslash, and its number of required arguments."""
    return {"alpha": 0, "beta": 0, "pi": 0, "frac": 2, "sqrt": 1}
