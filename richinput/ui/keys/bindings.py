"""Binds the table of actions, typing and pasting to a field's editor."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial

from prompt_toolkit.filters import (
    Condition,
    FilterOrBool,
    emacs_mode,
    has_arg,
    has_completions,
    has_selection,
    is_multiline,
    is_read_only,
    shift_selection_mode,
    vi_mode,
    vi_navigation_mode,
    vi_selection_mode,
)
from prompt_toolkit.key_binding import (
    DynamicKeyBindings,
    KeyBindings,
    KeyBindingsBase,
    KeyPressEvent,
    merge_key_bindings,
)
from prompt_toolkit.keys import Keys

from richinput.config.actions import Action, in_rising_priority
from richinput.config.options import Config
from richinput.editor import Edit
from richinput.ui.field.state import Field, HostKind
from richinput.ui.keys.clusters import add_cluster_keys
from richinput.ui.keys.motion import add_row_keys
from richinput.ui.keys.suggestions import PairSuggestions
from richinput.ui.keys.table import INSERTING, KeyTable, all_of
from richinput.ui.keys.unbound import UnboundKeys
from richinput.ui.keys.vi import open_line, run_on_visual
from richinput.ui.keys.words import add_word_keys
from richinput.ui.toolkit.buffers import can_redo
from richinput.ui.toolkit.key_processor import pending_keys, queued_keys
from richinput.ui.tty.bursts import BurstPaste

# These accept the text. In a buffer with no accept handler, that would erase it for good.
STOCK_ACCEPT_KEYS = ("c-o", "escape #")
_EDITING = INSERTING | (emacs_mode & has_selection & ~is_read_only)
# Where Enter goes in at the caret, or in place of the selection.
_REPLACING = INSERTING | (_EDITING & shift_selection_mode)
_COMMANDING = vi_navigation_mode & ~is_read_only
_VISUAL = vi_selection_mode & ~is_read_only
# These show something under the draft, which a processor has no row for.
_NEEDING_ROWS = ("table", "paste-menu", "copy-source")
_NOT_KEYS = (Keys.CPRResponse, Keys.SIGINT, Keys.Ignore)
# These close a menu and then act as usual.
_PASSED_ON = (Keys.ControlC, Keys.BracketedPaste, Keys.Vt100MouseEvent)


@Condition
def _is_character() -> bool:
    pressed = pending_keys()
    return bool(pressed) and len(pressed[0].key) == 1


def field_bindings(field: Field) -> DynamicKeyBindings:
    """Returns bindings that follow the field's `config`."""
    has_rows = field.host_kind is not HostKind.PROCESSOR
    if has_rows:
        field.addons.append(PairSuggestions(field))
    unbound = UnboundKeys(Condition(lambda: field.host_kind in HostKind.OWN or field.enabled()))
    panel_keys = _panel_keys(field)

    @lru_cache(maxsize=1)
    def build(config: Config) -> KeyBindingsBase:
        table = KeyTable(field.enabled)
        add_cluster_keys(table, field.buffer)
        add_word_keys(table, field)
        if has_rows:
            add_row_keys(table, field)
        _add_typing(table, field)
        for action in in_rising_priority(config):
            if has_rows or action.name not in _NEEDING_ROWS:
                for keys in config.keys_for(action.name):
                    _add_action(table, field, action, keys)
        addons = [addon.key_bindings for addon in field.addons if addon.key_bindings]
        return merge_key_bindings([unbound.bindings, table.bindings, panel_keys, *addons])

    return DynamicKeyBindings(lambda: build(field.config))


def _add_typing(table: KeyTable, field: Field) -> None:
    """Binds the keys that are no action of the table's."""
    buffer, editor = field.buffer, field.editor
    has_no_taker = Condition(lambda: not buffer.is_returnable)
    for name in STOCK_ACCEPT_KEYS:
        table.add(name, lambda _: None, has_no_taker, mode=emacs_mode)

    typed = _Planned(field, lambda: editor.assistance.plan(pending_keys()[0].key))
    table.add(Keys.Any, typed.apply, all_of(_EDITING, ~has_arg, typed.exists), mode=_is_character)
    continues = all_of(is_multiline, ~has_completions, Condition(lambda: editor.assistance.is_on))
    table.add("enter", lambda _: field.run("newline"), continues, mode=_REPLACING)
    # In a host's prompt, Ctrl+R still searches when there is nothing to redo.
    redoes = Condition(lambda: editor.keeps_history or can_redo(buffer))
    table.add("c-r", lambda _: field.run("redo"), redoes, mode=_COMMANDING)
    if field.host_kind in HostKind.OWN:
        assists = Condition(lambda: editor.assistance.is_on)
        table.add("o", lambda _: open_line(field), all_of(~has_arg, assists), mode=_COMMANDING)

    def paste(event: KeyPressEvent) -> None:
        # As in Emacs, a region that was started with the mark is not replaced.
        replaces, pressed = shift_selection_mode(), event.key_sequence[0]
        typed = pressed.typed if isinstance(pressed, BurstPaste) else None
        field.act(lambda: editor.pastes.paste(event.data, replaces=replaces, typed=typed))

    table.add(Keys.BracketedPaste, paste, _EDITING | _COMMANDING)


def _add_action(table: KeyTable, field: Field, action: Action, keys: str) -> None:
    name, function = action.name, action.function
    if action.is_fixed:
        if function:
            planned = _Planned(field, partial(function, field.editor))
            is_free = _EDITING & ~has_completions if "tab" in name else INSERTING & ~has_arg
            table.add(keys, planned.apply, all_of(is_free, planned.exists))
        return

    def run(event: KeyPressEvent) -> None:
        if action.edits and vi_selection_mode():
            run_on_visual(field, name)
        elif function:
            field.run(name)
        else:
            next(addon for addon in reversed(field.addons) if addon.offers(name)).act(name)

    if " " in keys and not keys.startswith("escape"):
        table.add(keys, lambda _: None)  # While the action is idle, its last key is not typed.
    table.add(keys, run, _applies(table, field, action, keys))


def _applies(table: KeyTable, field: Field, action: Action, keys: str) -> FilterOrBool:
    """When a key is its action's, and not prompt_toolkit's or the host's."""
    is_own_prompt = field.host_kind is HostKind.OWN_PROMPT
    match action.name:
        case "newline" if keys in ("escape enter", "a-enter"):
            # A PromptSession's buffer is always multiline; the session binds Enter if that submits.
            enter_submits = Condition(lambda: is_own_prompt and table.host_binds((Keys.Enter,)))
            submits = Condition(lambda: field.buffer.is_returnable) & is_multiline & ~enter_submits
            return all_of(_EDITING, ~submits)
        case "newline" if keys == "c-j" and not is_own_prompt:
            return all_of(_EDITING, "newline" in field.config.keys)
        case "undo" | "redo":
            return _EDITING | _COMMANDING
        case "newline" | "soft-newline":
            return _EDITING
        case "previous-block":  # Past either end, the stock keys go through the history.
            return Condition(lambda: field.buffer.cursor_position > 0)
        case "next-block":
            return Condition(lambda: field.buffer.cursor_position < len(field.buffer.text))
        case "paste-image":
            return all_of(_REPLACING, Condition(lambda: field.offers(action.name)))
        case "help":
            return is_own_prompt
    if action.function is None:
        return Condition(lambda: field.offers(action.name))
    return _EDITING | _COMMANDING | _VISUAL if action.edits else True


class _Planned:
    """Asks for an edit from a key's filter, so that with none the key does what it always did.

    It asks once for each press, since the planner keeps state.
    """

    def __init__(self, field: Field, plan: Callable[[], Edit | None]) -> None:
        self._field, self._plan = field, plan
        self._asked: tuple[object, ...] = ()
        self._edit: Edit | None = None
        self.exists = Condition(self._has_edit)

    def apply(self, event: KeyPressEvent) -> None:
        edit, self._edit, self._asked = self._edit, None, ()
        self._field.apply(lambda: edit)

    def _has_edit(self) -> bool:
        pressed, buffer = pending_keys(), self._field.buffer
        if not pressed:
            return False
        asked = id(pressed[0]), pressed[0], id(buffer.text), buffer.cursor_position
        if asked != self._asked:
            self._asked = asked
            self._field.sync()
            self._edit = self._plan()
        return self._edit is not None


def _panel_keys(field: Field) -> KeyBindings:
    """An open menu takes the next key, and Escape closes the list of keys."""
    panels, bindings = field.editor.panels, KeyBindings()

    @Condition
    def has_menu() -> bool:
        if panels.menu is None or not field.enabled():
            return False
        return not any(press.key in _NOT_KEYS for press in pending_keys())

    def choose(event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0]
        # Alt with a key arrives as Escape and then the key, which must not reach the host alone.
        if pressed.key == Keys.Escape and queued_keys():
            return
        name = pressed.key.value if isinstance(pressed.key, Keys) else pressed.key
        field.act(lambda: panels.choose(name))
        if pressed.key in _PASSED_ON:
            event.key_processor.feed(pressed, first=True)

    for key in (Keys.Any, Keys.Enter, Keys.Escape):
        bindings.add(key, filter=has_menu, eager=True, save_before=lambda _: False)(choose)
    shows_help = Condition(lambda: panels.shows_help and not vi_mode())
    is_alone = Condition(lambda: not queued_keys())
    bindings.add("escape", filter=shows_help, eager=is_alone)(lambda _: panels.close())
    return bindings
