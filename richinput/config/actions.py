"""The table of actions, which key bindings, the help, `Config.keys` and the settings all read.

It imports nothing at run time, so a `Config` can be checked without loading an editor.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from richinput.config.options import Config
    from richinput.editor import Edit, Editor

# Where an action has its keys: in every input, in `richinput edit`, or in the pager.
Place = Literal["field", "file", "pager"]
_KEY_WORDS = {"c": "Ctrl", "s": "Shift", "a": "Alt"}


class Action(NamedTuple):
    name: str
    # Sequences of prompt_toolkit's key names, with spaces between the keys.
    keys: tuple[str, ...]
    # The list of keys leaves out an action that has none.
    help: str = ""
    # It gives the edit to make, if any. With no function, the host carries the action out.
    function: Callable[[Editor], Edit | None] | None = None
    edits: bool = False
    # It does nothing while `Config.assist` is off.
    assists: bool = False
    # Its key cannot be rebound, and keeps its usual meaning where the function gives no edit.
    is_fixed: bool = False
    # That usual meaning, for a toolkit that has no editing keys of its own.
    ordinary: Callable[[Editor], Edit | None] | None = None
    place: Place = "field"


def _planned(name: str, keys: tuple[str, ...], help: str = "") -> Action:
    """An action that the planner knows by the same name."""
    return Action(name, keys, help, lambda e: e.assistance.plan(name), edits=True, assists=True)


def _moving(name: str, key: str, help: str) -> Action:
    return _planned(name, (key,), help)._replace(function=lambda e: e.assistance.plan_move(name))


def _fixed(
    action: Action, ordinary: Callable[[Editor], Edit | None] | None = None, *, edits: bool = True
) -> Action:
    return action._replace(is_fixed=True, ordinary=ordinary, edits=edits)


def _going(target: Callable[[Editor], int], *keys: str) -> Action:
    return _fixed(Action(keys[0], keys), lambda e: e.motion.to(target(e)), edits=False)


def _deleting(target: Callable[[Editor], int], *keys: str) -> Action:
    return _fixed(Action(keys[0], keys), lambda e: e.motion.deleting_to(target(e)))


def _motion(
    key: str, target: Callable[[Editor], int | None], action: Action | None = None
) -> Iterator[Action]:
    """A key that moves the caret, and the same key with Shift, which selects."""
    yield _fixed(action or Action(key, (key,)), lambda e: e.motion.to(target(e)), edits=False)
    shifted = key.replace("c-", "c-s-") if key.startswith("c-") else f"s-{key}"
    selecting = Action(shifted, (shifted,))
    yield _fixed(selecting, lambda e: e.motion.to(target(e), selects=True), edits=False)


def _arrow(key: str, move: Callable[[Editor, bool], Edit | None]) -> Iterator[Action]:
    """As `_motion`, for a key whose move depends on whether it selects."""
    yield _fixed(Action(key, (key,)), lambda e: move(e, False), edits=False)
    yield _fixed(Action(f"s-{key}", (f"s-{key}",)), lambda e: move(e, True), edits=False)


def _in_file(name: str, key: str, help: str, *, is_fixed: bool = False) -> Action:
    return Action(name, (key,), help, is_fixed=is_fixed, place="file")


def _in_pager(name: str, keys: str, help: str = "") -> Action:
    return Action(name, tuple(keys.split()), help, is_fixed=True, place="pager")


_TABLE = (
    Action(
        "newline",
        ("s-enter", "escape enter", "c-j"),
        "New line",
        lambda e: e.assistance.newline(),
        edits=True,
    ),
    Action(
        "soft-newline",
        ("c-x enter",),
        "New line, same item",
        lambda e: e.assistance.newline("soft-newline"),
        edits=True,
        assists=True,
    ),
    _fixed(_planned("tab", ("tab",), "Nest; next cell; LaTeX")),
    _fixed(_planned("shift-tab", ("s-tab",), "Unnest; go back")),
    _moving("move-up", "escape up", "Move block or row up"),
    _moving("move-down", "escape down", "Move block or row down"),
    Action(
        "previous-block", ("c-up",), "Previous block", lambda e: e.motion.to(e.motion.by_block(-1))
    ),
    Action("next-block", ("c-down",), "Next block", lambda e: e.motion.to(e.motion.by_block(1))),
    _planned("toggle-bold", ("c-x *",), "Bold; also _ ` $ ~ ="),
    _planned("toggle-italic", ("c-x _",)),
    _planned("toggle-code", ("c-x `",)),
    _planned("toggle-math", ("c-x $",)),
    _planned("toggle-strike", ("c-x ~",)),
    _planned("toggle-highlight", ("c-x =",)),
    _planned("toggle-quote", ("c-x >",), "Quote; also - and #"),
    _planned("toggle-list", ("c-x -",)),
    _planned("cycle-heading", ("c-x #",)),
    _planned("toggle-task", ("c-x t",), "Make or tick a task"),
    _planned("format", ("c-x f",), "Renumber; pad a table"),
    Action("table", ("c-x |",), "Table menu", lambda e: e.panels.open_table_menu(), assists=True),
    Action("paste-menu", ("c-x p",), "Paste menu", lambda e: e.pastes.open_menu(), edits=True),
    Action("paste-image", ("c-v",), "Paste an image"),
    Action("undo", ("c-_",), "Undo", lambda e: e.undo(), edits=True),
    Action("redo", ("c-x c-r",), "Redo", lambda e: e.redo(), edits=True),
    Action("toggle-reveal", ("c-x l",), "Open by block or span", lambda e: e.toggle_reveal()),
    Action("toggle-source", ("c-x m",), "Preview or source", lambda e: e.toggle_source()),
    Action("help", ("f1",), "", lambda e: e.panels.toggle_help()),
    Action("viewer", ("c-x v",), "Enlarge a picture"),
    Action("copy-source", ("c-x c",), "Copy a block's source", lambda e: e.copy_block()),
    Action("allow-images", ("c-x i", "c-a-i"), "Allow outside images"),
    Action("full-thinking", ("c-t",)),
    _fixed(
        _planned("backspace", ("backspace",)),
        lambda e: e.motion.deleting_to(e.motion.by_backspace()),
    ),
    _deleting(lambda e: e.motion.by_backspace(), "s-backspace"),
    _deleting(lambda e: e.motion.by_cluster(1), "delete", "c-d"),
    _deleting(lambda e: e.motion.past_line_edge(-1), "c-u"),
    _deleting(lambda e: e.motion.past_line_edge(1), "c-k"),
    _fixed(
        Action("cut-or-delete-word", ("c-w",)),
        lambda e: e.copy_selection(cuts=True) or e.motion.deleting_to(e.motion.by_words(-1)),
    ),
    _fixed(Action("cut-selection", ("c-x c-x",)), lambda e: e.copy_selection(cuts=True)),
    _fixed(Action("copy-selection", ()), lambda e: e.copy_selection(), edits=False),
    _fixed(Action("select-all", ()), lambda e: e.motion.selecting_all(), edits=False),
    _going(lambda e: e.motion.line_edge(-1), "c-a"),
    _going(lambda e: e.motion.line_edge(1), "c-e"),
    *_arrow("left", lambda e, selects: e.motion.sideways(-1, selects)),
    *_arrow("right", lambda e, selects: e.motion.sideways(1, selects)),
    *_motion("c-left", lambda e: e.motion.by_words(-1)),
    *_motion("c-right", lambda e: e.motion.by_words(1)),
    _going(lambda e: e.motion.by_words(-1), "escape b", "escape left"),
    _going(lambda e: e.motion.by_words(1), "escape f", "escape right"),
    _deleting(lambda e: e.motion.by_words(-1), "c-backspace", "escape backspace"),
    _deleting(lambda e: e.motion.by_words(1), "c-delete", "escape d", "escape delete"),
    *_arrow("up", lambda e, selects: e.motion.vertically(-1, selects)),
    *_arrow("down", lambda e, selects: e.motion.vertically(1, selects)),
    *_motion("pageup", lambda e: e.motion.by_pages(-1)),
    *_motion("pagedown", lambda e: e.motion.by_pages(1)),
    *_motion("home", lambda e: e.motion.line_edge(-1), _planned("home", ("home",))),
    *_motion("end", lambda e: e.motion.line_edge(1)),
    *_motion("c-home", lambda e: 0),
    *_motion("c-end", lambda e: len(e.text)),
    _in_file("save", "c-s", "Save", is_fixed=True),
    _in_file("quit", "c-q", "Quit", is_fixed=True),
    _in_file("abort", "c-c", "Abort, without saving", is_fixed=True),
    _in_file("suspend", "c-z", "Suspend", is_fixed=True),
    _in_file("copy", "c-c", "Copy the selection", is_fixed=True),
    _in_file("cut", "c-w", "Cut the selection"),
    _in_file("paste", "c-v", "Paste"),
    _in_file("find", "c-f", "Find; again for next"),
    _in_file("find-backward", "c-r", "Find backwards"),
    _in_file("find-again", "f3", "Repeat the search"),
    _in_file("replace", "c-x r", "Replace"),
    _in_file("go-to-line", "c-x g", "Go to a line"),
    _in_file("outline", "c-x o", "Outline"),
    _in_file("follow-link", "c-o", "Follow the link"),
    _in_file("go-back", "c-x b", "Back from a jump"),
    _in_pager("row-down", "j down c-n c-e c-j", "Down a row"),
    _in_pager("row-up", "k up c-p c-y c-k y", "Up a row"),
    _in_pager("page-down", "space f pagedown c-f c-v z", "Down a page"),
    _in_pager("page-up", "b pageup c-b w", "Up a page"),
    _in_pager("half-page-down", "d c-d", "Down half a page"),
    _in_pager("half-page-up", "u c-u", "Up half a page"),
    _in_pager("first-line", "g home <", "The start; 40g: line 40"),
    _in_pager("last-line", "G end >", "The end"),
    _in_pager("percent", "% p", "50%: half way"),
    _in_pager("search", "/", "Find"),
    _in_pager("search-backward", "?", "Find backwards"),
    _in_pager("next-match", "n", "Next match"),
    _in_pager("previous-match", "N", "Match before"),
    _in_pager("headings", "o", "Outline"),
    _in_pager("next-link", "tab", "Next link"),
    _in_pager("previous-link", "s-tab", "Link before"),
    _in_pager("open-link", "enter", "Follow the link"),
    _in_pager("back", "backspace '", "Back from a jump"),
    _in_pager("edit", "e v", "Edit here"),
    _in_pager("close", "q Q c-q", "Quit"),
    _in_pager("pager-help", "h H"),
)
ACTIONS = {action.name: action for action in _TABLE}
# The actions that `Config.keys` can rebind.
DEFAULT_KEYS = {action.name: action.keys for action in _TABLE if not action.is_fixed}


def in_rising_priority(config: Config) -> list[Action]:
    """Of two actions on one key, one that the user put there wins over a default."""
    in_fields = (action for action in _TABLE if action.place == "field")
    return sorted(in_fields, key=lambda action: (not action.is_fixed, action.name in config.keys))


def actions_by_key(config: Config) -> dict[str, str]:
    """Each bound sequence with its action's name."""
    return {
        with_escape_for_alt(keys): action.name
        for action in in_rising_priority(config)
        for keys in config.keys_for(action.name)
    }


def with_escape_for_alt(sequence: str) -> str:
    """Alt with no Ctrl is written as Escape first, which is how older terminals send it."""
    return re.sub(r"(?<!\S)a-(?=\S)", "escape ", sequence) if "a-" in sequence else sequence


def key_list(
    config: Config, is_offered: Callable[[str], bool], place: Place = "field"
) -> list[tuple[str, str]]:
    """The keys as manuals write them, with what each does. `is_offered` picks the host's."""
    listed = []
    rebound = {keys for name in config.keys for keys in config.keys_for(name)}
    for action in _TABLE:
        is_available = place != "field" or action.function is not None or is_offered(action.name)
        if (
            action.help
            and action.place == place
            and is_available
            and (config.assist or not action.assists)
        ):
            keys = config.keys_for(action.name)
            if not (action.is_fixed or action.name in config.keys):
                keys = tuple(key for key in keys if key not in rebound)
            # No terminal sends all of the newline keys, so each is listed.
            shown = keys if action.name == "newline" else keys[:1]
            listed += [(spoken(key), action.help) for key in shown]
    return listed


def spoken(sequence: str) -> str:
    """A key sequence as manuals write it: `c-x t` is `Ctrl+X t`."""

    def key(name: str) -> str:
        words = []
        while name[1:2] == "-" and name[0] in _KEY_WORDS:
            words.append(_KEY_WORDS[name[0]])
            name = name[2:]
        return "+".join([*words, name.capitalize() if words or len(name) > 1 else name])

    return " ".join(map(key, sequence.split())).replace("Escape ", "Alt+")
