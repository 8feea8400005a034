"""Finds the cases in which input stays plain, with no preview at all."""

from __future__ import annotations

import codecs
import os
import sys
from weakref import WeakKeyDictionary

from prompt_toolkit.application import get_app_or_none
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.input import Input

from richinput.terminal.capabilities import Capabilities
from richinput.terminal.device import terminal_fd


def is_switched_off() -> bool:
    value = os.environ.get("RICHINPUT_DISABLE", "").strip().lower()
    return value not in ("", "0", "false", "no", "off")


def is_piped(source: Input | None) -> bool:
    """Whether `source`, or by default stdin, is this process's stdin and no terminal."""
    if source is not None and getattr(source, "stdin", source) is not sys.stdin:
        return False
    return sys.stdin is None or sys.stdin.closed or not sys.stdin.isatty()


def terminal_is_able() -> Filter:
    """Returns a filter that is false on a piped stdin, a dumb terminal or one not in UTF-8."""
    known: WeakKeyDictionary[object, bool] = WeakKeyDictionary()

    def is_able() -> bool:
        app = get_app_or_none()
        if app is not None and app not in known:
            known[app] = _is_able(app.input)
        return app is None or known[app]

    return Condition(is_able)


def _is_able(source: Input) -> bool:
    if terminal_fd(source) is None:
        return not is_piped(source)
    found = Capabilities.from_environment()
    encoding = getattr(getattr(source, "stdin", None), "encoding", None) or "utf-8"
    return found.utf8 and not found.dumb and codecs.lookup(encoding).name == "utf-8"
