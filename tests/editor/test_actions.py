"""The one table of actions, on an editor with no toolkit."""

import subprocess
import sys
from collections import Counter

import pytest
from bare_editor import Bare, after

from richinput import Config
from richinput.config.actions import ACTIONS, DEFAULT_KEYS, spoken
from richinput.editor import Editor, Host
from richinput.testing import Key


def test_editing_loads_no_toolkit():
    code = (
        "import sys; from richinput.editor import Editor; e = Editor('- $x$'); e.press('s-enter');"
        "e.paste('a'); e.frame(e.host.projection(e), 5);"
        "print(e.text, 'prompt_toolkit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "- $x$\n- a False\n"


def test_no_two_actions_share_a_default_key():
    keys = Counter((action.place, key) for action in ACTIONS.values() for key in action.keys)
    # In a file, Ctrl+C copies a selection, and aborts only without one.
    assert [key for key, count in keys.items() if count > 1] == [("file", "c-c")]


def test_a_rebound_action_moves_in_the_keys_and_in_the_help():
    config = Config(keys={"toggle-task": "c-g k"})
    assert after("a‸", Key("c-g k"), config=config) == "- [ ] a‸"
    assert after("a‸", Key("c-x t"), config=config) == "a‸"
    shown = Bare(config=config, rows=60).send(Key("f1")).screen().text
    assert "Ctrl+G k" in shown and "Ctrl+X t" not in shown


def test_a_key_that_the_user_bound_wins_over_a_default():
    assert after("a‸", Key("c-x m"), config=Config(keys={"toggle-task": "c-x m"})) == "- [ ] a‸"


def test_the_help_lists_each_of_the_editors_own_actions():
    shown = Bare(rows=60).send(Key("f1")).screen().text
    for action in ACTIONS.values():
        if action.help and action.function:
            assert spoken(action.keys[0]) in shown and action.help in shown


@pytest.mark.parametrize("rows", [4, 10, 21])
def test_the_help_shows_in_parts_where_it_does_not_fit(rows):
    whole = Bare(columns=40, rows=60).send(Key("f1")).screen().rows[1:]
    editor, seen = Bare(columns=40, rows=rows), []
    while (part := editor.send(Key("f1")).screen().rows[1:])[-1] == "F1 for more":
        seen += part[:-1]
    assert seen and seen + part == whole
    assert not editor.send(Key("f1")).screen().rows[1:]
    assert editor.send(Key("f1")).screen().rows[1] == whole[0]


def test_only_the_tables_free_actions_can_be_rebound():
    assert Config(keys=dict.fromkeys(DEFAULT_KEYS, "f5")).keys_for("undo") == ("f5",)
    for name in ("left", "tab", "nothing"):
        with pytest.raises(ValueError, match="has no action"):
            Config(keys={name: "f5"})


@pytest.mark.parametrize("name", [name for name in ACTIONS if "menu" not in name])
def test_no_action_changes_a_read_only_text(name):
    class ReadOnly(Host):
        def is_read_only(self):
            return True

    editor = Editor(text := "- a\n- [ ] b\n\nc", host=ReadOnly())
    editor.follow(text, 9, 10)
    editor.run(name)
    assert editor.text == text
