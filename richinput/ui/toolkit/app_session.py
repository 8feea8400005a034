"""Reads the private `_input` and `_output`. The public ones make a default if there is none."""

from __future__ import annotations

from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output


def existing_input(session: AppSession | PromptSession[Any]) -> Input | None:
    """The input that a prompt was given, or that an app session has so far."""
    return session._input


def existing_output(session: AppSession | PromptSession[Any]) -> Output | None:
    """The output that a prompt was given, or that an app session has so far."""
    return session._output
