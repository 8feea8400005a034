"""Code written for a release keeps working. Names and optional parameters may be added."""

import inspect
import json
from pathlib import Path

import pytest
from public_interface import interface, parameters

from richinput import Config

RELEASED = json.loads((Path(__file__).parent / "0.1.0/interface.json").read_text("utf-8"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
BY_NAME = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def broken_parameters(released, current):
    """The parameters for which some call that worked would now fail, or mean something else."""
    positional = [each for each in current if each[1] in BY_POSITION]
    named = {each[0]: each for each in current if each[1] in BY_NAME}
    kept, broken = [], []
    for position, (name, kind, default) in enumerate(released):
        if kind in VARIADIC:
            now = next((each for each in current if each[1] == kind), None)
        elif kind == "KEYWORD_ONLY":
            now = named.get(name)
        else:
            now = positional[position] if position < len(positional) else None
        misnamed = kind in BY_NAME and named.get(name) != now
        if now is None or misnamed or default not in (None, now[2]):
            broken.append(name)
        kept.append(now)
    added = [each for each in current if each not in kept and each[1] not in VARIADIC]
    return broken + [name for name, _, default in added if default is None]


def is_kept(released, current):
    kinds = (released["kind"], "settable") if released["kind"] == "value" else (released["kind"],)
    return (
        current.get("kind") in kinds
        and set(released.get("bases", ())) <= set(current.get("bases", ()))
        and not broken_parameters(released.get("parameters", ()), current.get("parameters", ()))
    )


def test_every_released_name_and_signature_is_kept():
    current = interface()
    assert "attach().detach" in RELEASED
    changed = [name for name in RELEASED if not is_kept(RELEASED[name], current.get(name, {}))]
    assert {name: current.get(name) for name in changed} == {}


@pytest.mark.parametrize(
    ("current", "is_compatible"),
    [
        (lambda a, b=1, *, c=2, **more: None, True),
        (lambda a=0, b=1, new=0, c=2, *, newer=0, **more: None, True),
        (lambda a, new=0, b=1, *, c=2, **more: None, False),
        (lambda a, b=1, *, c=2, new, **more: None, False),
        (lambda a, b=9, *, c=2, **more: None, False),
        (lambda a, *, b=1, c=2, **more: None, False),
        (lambda a, /, b=1, *, c=2, **more: None, False),
        (lambda z, b=1, *, c=2, **more: None, False),
        (lambda a, b=1, *, c=2: None, False),
        (lambda a, b=1, **more: None, False),
    ],
    ids=lambda value: str(inspect.signature(value)) if callable(value) else "",
)
def test_the_check_allows_only_additions(current, is_compatible):
    released = parameters(lambda a, b=1, *, c=2, **more: None)
    assert (not broken_parameters(released, parameters(current))) == is_compatible


@pytest.mark.parametrize(
    ("option", "choices"),
    [
        ("input", "rich source"),
        ("theme", "auto dark light"),
        ("graphics", "auto off"),
        ("thinking_style", "muted plain"),
        ("thinking_box", "none background bordered"),
        ("thinking_border", "thin thick"),
        ("thinking_while", "auto preview collapse"),
        ("thinking_after", "auto collapse preview full"),
    ],
)
def test_every_released_choice_is_kept(option, choices):
    for choice in choices.split():
        assert getattr(Config(**{option: choice}), option) == choice
