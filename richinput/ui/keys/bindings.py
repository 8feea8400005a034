"""All of a field's keys."""

from __future__ import annotations

from functools import lru_cache, partial

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import (
    DynamicKeyBindings,
    KeyBindingsBase,
    KeyPressEvent,
    merge_key_bindings,
)

from richinput.config.options import Config
from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.clusters import add_cluster_keys
from richinput.ui.keys.editing import add_editing_keys
from richinput.ui.keys.motion import RowMotion, add_row_keys
from richinput.ui.keys.table import KeyTable

_ADDON_ACTIONS = ("viewer", "copy-source", "allow-images", "full-thinking")


def field_bindings(field: Field, motion: RowMotion | None) -> DynamicKeyBindings:
    """Returns bindings that follow the field's `config`. Without `motion`, none moves by rows."""

    def taker(action: str) -> Addon | None:
        return next((addon for addon in reversed(field.addons) if addon.offers(action)), None)

    def act(action: str, event: KeyPressEvent) -> None:
        if addon := taker(action):
            addon.act(action, event)

    def toggle_source(event: KeyPressEvent) -> None:
        field.shows_source = not field.shows_source

    @lru_cache(maxsize=1)
    def build(config: Config) -> KeyBindingsBase:
        table = KeyTable(field.enabled)
        add_cluster_keys(table, field.buffer)
        add_editing_keys(table, field)
        if motion:
            add_row_keys(table, motion)
        for name in config.keys_for("toggle-source"):
            table.add(name, toggle_source)
        for name in config.keys_for("toggle-reveal"):
            table.add(name, lambda _: field.toggle_reveal())
        for action in _ADDON_ACTIONS:
            is_offered = Condition(lambda action=action: taker(action) is not None)  # type: ignore[misc]
            for name in config.keys_for(action):
                table.add(name, partial(act, action), is_offered)
        addons = [addon.key_bindings for addon in field.addons if addon.key_bindings]
        return merge_key_bindings([table.bindings, *addons])

    return DynamicKeyBindings(lambda: build(field.config))
