"""The editor's own keys, as one table that both binds them and lists them in the help."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.key_binding import KeyBindings

from richinput.config import Config
from richinput.ui.keys.table import all_of
from richinput.ui.tty.chords import key_sequences

# Whatever the settings say, the editor must be able to save and to end.
_ALWAYS_OURS = ("c-s", "c-q", "c-c")


class Command(NamedTuple):
    """`keys` is a sequence such as "c-x r". With no `summary`, the help leaves it out."""

    keys: str
    summary: str
    action: Callable[[], object]
    when: FilterOrBool = True


def not_rebound(commands: Iterable[Command], config: Config) -> list[Command]:
    """Leaves out the commands whose keys the settings give to another action."""
    rebound = [
        keys.split() for name in config.keys if name != "help" for keys in config.keys_for(name)
    ]

    def is_free(keys: list[str]) -> bool:
        return not any(keys[: len(other)] == other[: len(keys)] for other in rebound)

    return [each for each in commands if each.keys in _ALWAYS_OURS or is_free(each.keys.split())]


def bind(bindings: KeyBindings, command: Command) -> None:
    """The binding is eager, since some of these keys start a longer sequence of Emacs's."""

    def handle(_: object) -> None:
        command.action()

    for keys, is_pressed in key_sequences(command.keys):
        bindings.add(*keys, filter=all_of(is_pressed, command.when), eager=True)(handle)
