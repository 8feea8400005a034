"""All of a field's keys."""

from __future__ import annotations

from functools import lru_cache, partial

from prompt_toolkit.filters import Condition, has_selection
from prompt_toolkit.key_binding import (
    DynamicKeyBindings,
    KeyBindingsBase,
    KeyPressEvent,
    merge_key_bindings,
)

from richinput.config.options import DEFAULT_KEYS, Config
from richinput.ui.field.host_kind import HostKind
from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.clusters import add_cluster_keys
from richinput.ui.keys.editing import add_editing_keys
from richinput.ui.keys.help import KeyHelp
from richinput.ui.keys.motion import RowMotion, add_row_keys
from richinput.ui.keys.suggestions import PairSuggestions
from richinput.ui.keys.table import KeyTable
from richinput.ui.keys.table_menu import TableMenu

_ADDON_ACTIONS = ("viewer", "copy-source", "allow-images", "full-thinking", "table", "help")


def field_bindings(field: Field, motion: RowMotion | None) -> DynamicKeyBindings:
    """Returns bindings that follow the field's `config`. Without `motion`, none moves by rows.

    With it the field has rows of its own, so this also gives it the add-ons that keys open.
    """
    if motion:
        helps = [KeyHelp(field)] if field.host_kind is HostKind.OWN_PROMPT else []
        # They go first, so that their rows are the nearest to the draft.
        field.addons = [TableMenu(field), *helps, PairSuggestions(field), *field.addons]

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
        _ignore_idle_keys(table, config)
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


def _ignore_idle_keys(table: KeyTable, config: Config) -> None:
    """Binds our sequences to nothing, for the times when no later binding takes them.

    Otherwise the `v` of Ctrl+X v would be typed, and would replace a selection.
    """
    for action in DEFAULT_KEYS:
        for name in config.keys_for(action):
            if " " in name and action != "newline":
                table.add(name, lambda _: None, mode=not name.startswith("escape") or has_selection)
