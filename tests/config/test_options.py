import subprocess
import sys

import pytest
from prompt_toolkit.keys import ALL_KEYS, KEY_ALIASES

from richinput.config import Config
from richinput.config.actions import DEFAULT_KEYS


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"input": "fancy"}, "input must be 'rich' or 'source', not 'fancy'"),
        ({"assist": "no"}, "assist must be true or false, not 'no'"),
        ({"assist": None}, "assist must be true or false"),
        ({"thinking_padding_x": 6}, "thinking_padding_x must be a whole number from 0 to 5"),
        ({"thinking_preview_rows": True}, "from 1 to 20, not True"),
        ({"max_height": 0}, "max_height must be a whole number of 1 or more"),
        ({"thinking_background": "blue"}, "thinking_background must be a hex colour"),
        ({"thinking_label": "a\nb"}, "one line of text"),
        ({"pairs": "(<"}, "pairs must be some of the characters"),
        ({"literal": "@a"}, "literal must be a list of regular expressions"),
        ({"literal": ["a("]}, "literal has a bad pattern 'a"),
        ({"literal": ["a{99999999999}"]}, "literal has a bad pattern"),
        ({"literal": ["\bword"]}, "read as an escape"),
        ({"keys": {"undoo": "c-z"}}, "keys has no action 'undoo'"),
        ({"keys": {"undo": "ctrl-zz"}}, "entry 'undo' must be keys such as"),
        ({"keys": {"undo": ""}}, "entry 'undo' must be keys such as"),
        ({"keys": ["undo"]}, "keys must be a table"),
        ({"macros": {"\\R": 3}}, "must be TeX in a string"),
        ({"macros": {"\\h": "\frac12"}}, "read as an escape"),
    ],
)
def test_a_bad_value_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Config(**options)


def test_colours_take_one_form():
    assert Config(thinking_background="#A1f").thinking_background == "#aa11ff"


def test_a_config_is_a_value():
    macros = {"\\R": "\\mathbb{R}"}
    config = Config(macros=macros)
    macros.clear()
    assert {config: "found"}[Config(macros={"\\R": "\\mathbb{R}"})] == "found"


def test_every_key_of_prompt_toolkit_and_every_default_can_be_bound():
    names = [name for name in (*ALL_KEYS, *KEY_ALIASES) if not name.startswith("<")]
    assert Config(keys={"undo": names}).keys_for("undo") == tuple(names)
    assert Config(keys=DEFAULT_KEYS).keys_for("newline") == DEFAULT_KEYS["newline"]


def test_making_a_config_loads_no_file_machinery():
    code = "import sys, richinput.config as c; c.Config(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "richinput.config.options" in loaded
    assert not {"tomlkit", "platformdirs", "richinput.files"} & set(loaded)


def test_reading_ascii_settings_loads_no_detector(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes(b"theme = 'light'\r\n")
    code = f"import sys, richinput as r; print(r.Config.load({str(path)!r}).theme, *sys.modules)"
    theme, *loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert theme == "light"
    assert "chardet" not in loaded
