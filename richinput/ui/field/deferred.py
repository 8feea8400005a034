"""Puts off loading an add-on that an empty draft has no use for, to speed up the first frame."""

from collections.abc import Callable

from prompt_toolkit.key_binding import DynamicKeyBindings

from richinput.text.changes import Change
from richinput.ui.field.state import Addon, Field


class Deferred(Addon):
    """Keeps a place in the field's add-ons, and gives it to `make()` once the draft has text."""

    def __init__(self, field: Field, make: Callable[[], Addon]) -> None:
        self._field, self._make = field, make
        self._made = Addon()
        self.key_bindings = DynamicKeyBindings(lambda: self._made.key_bindings)

    def changed(self, change: Change) -> None:
        addons = self._field.addons
        self._made = addons[addons.index(self)] = self._make()
        self._made.changed(change)
