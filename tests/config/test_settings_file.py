import pytest

from richinput.config import Config
from richinput.config.settings_file import SettingsFile
from richinput.files.errors import FileError


@pytest.fixture
def file(tmp_path):
    return SettingsFile(tmp_path / "settings.toml")


def read(file, text):
    file.path.write_text(text, encoding="utf-8")
    return file.read()


def test_the_file_is_made_at_the_first_change(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert Config.load() == Config()
    SettingsFile().change("dock", False)
    assert list(tmp_path.iterdir()) == []
    SettingsFile().change("dock", True)
    assert (tmp_path / "richinput/settings.toml").read_text() == "version = 1\ndock = true\n"
    assert Config.load() == Config(dock=True)
    assert not Config().dock


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_is_read_and_kept(file, codec, end):
    text = f'version = 1{end}thinking_label = "Réflexion"{end}theme = "dark"{end}'
    file.path.write_bytes(text.encode(codec))
    assert Config.load(file.path) == Config(thinking_label="Réflexion", theme="dark")
    file.change("theme", "light")
    assert file.path.read_bytes() == text.replace("dark", "light").encode(codec)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('Theme = " Dark "', {"theme": "dark"}),
        ('THINKING-BOX = "Bordered"', {"thinking_box": "bordered"}),
        ('thinkingBox = "bordered"', {"thinking_box": "bordered"}),
        ('assist = "No"', {"assist": False}),
        ("dock = 1", {"dock": True}),
        ("graphics = false", {"graphics": "off"}),
        ('fold_lines = " 12"', {"fold_lines": 12}),
        ("fold_lines = 12.0", {"fold_lines": 12}),
        ('max_height = "auto"', {}),
        ('pairs = "() [] $"', {"pairs": "([$"}),
        ('pairs = ["(", "`"]', {"pairs": "(`"}),
        ("pairs = false", {"pairs": ""}),
        (r"literal = '@\S+'", {"literal": [r"@\S+"]}),
        ('thinking_background = "1C2B3A"', {"thinking_background": "#1c2b3a"}),
        ('[Keys]\nToggle_Task = "Ctrl+X  T"', {"keys": {"toggle-task": "c-x T"}}),
        ('keys.undo = ["Alt+u", "F5"]', {"keys": {"undo": ["escape u", "f5"]}}),
        ('keys.undo = ["Ctrl-Z", "control + z"]', {"keys": {"undo": ["c-z", "c-z"]}}),
        (
            'keys.undo = ["Esc u", "Option+Return"]',
            {"keys": {"undo": ["escape u", "escape enter"]}},
        ),
        ('keys.undo = ["Alt+Ctrl+U", "Ctrl+-"]', {"keys": {"undo": ["c-a-u", "c--"]}}),
        ('keys.undo = "Shift+Alt+Z"', {"keys": {"undo": "escape s-z"}}),
        ('keys.undo = "Ctrl+Shift+Alt+Z"', {"keys": {"undo": "c-a-s-z"}}),
        ('keys.undo = ""', {"keys": {"undo": []}}),
    ],
)
def test_values_as_people_type_them(file, typed, meant):
    settings = read(file, typed)
    assert (settings.config, settings.problems) == (Config(**meant), [])


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ('theme = "sepia"', "theme must be 'auto', 'dark' or 'light', not 'sepia'"),
        ("thinking_padding_x = 9", "thinking_padding_x must be a whole number from 0 to 5"),
        ("thinking_background = 236", "thinking_background must be a hex colour"),
        ("theme = [1]", "theme must be"),
        ("keys = 3", "keys must be a table"),
        ('them = "dark"', "them is not an option; did you mean theme"),
        ("Dock = false", "Dock repeats dock"),
        ('[richinput]\ntheme = "dark"', "put theme above the first table"),
        ('[thinking]\nbox = "bordered"', "put thinking_box above the first table"),
        ('[macros]\ntheme = "dark"', r"theme belongs above the \[macros\] line"),
        ('[macros]\nb = "\\beta"', "use single quotes"),
        ('[keys]\nundo = "c-zz"', "keys entry 'undo' must be keys"),
        ("version = 2", "version 2 is from a later richinput"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_used(file, typed, problem):
    file.path.write_text(f"dock = true\n{typed}\n")
    with pytest.warns(UserWarning, match=problem):
        assert Config.load(file.path) == Config(dock=True)


def test_comments_and_unknown_keys_survive_changes(file):
    before = (
        "# Mine\nversion = 1\nTheme = 'dark'  # at night\ndock = true # try it\nmood = 3\n\n"
        "[macros]\n# Sets\nR = '\\mathbb{R}'  # reals\n\n[plugin]\nx = 1\n"
    )
    assert read(file, before).unknown == ["mood", "plugin"]
    file.change("theme", "light")
    file.change("dock", False)
    file.change("math", False)
    macros = {"R": "\\mathbb{R}", "N": "\\mathbb{N}"}
    file.change("macros", macros)
    after = file.path.read_text()
    for kept in ("# Mine", "# at night", "# try it", "mood = 3", "# Sets", "{R}'  # reals"):
        assert kept in after
    assert "dock" not in after
    assert after.endswith("[plugin]\nx = 1\n")
    assert Config.load(file.path) == Config(theme="light", math=False, macros=macros)


@pytest.mark.parametrize("head", ["[keys]\n{}", "keys.{}", "keys.{}x = 1\n"])
def test_a_change_to_one_entry_leaves_the_others_as_typed(file, head):
    others = ['Toggle_Task = "Ctrl+X T" # mine\n', 'later-action = "f9"\n', 'viewer = "c-zz"\n']
    rest = "".join("keys." * head.startswith("keys") + line for line in others)
    text = "version = 1\n" + head.format('Undo = "f5"\n') + rest
    keys = read(file, text).config.keys
    file.change("keys", {**keys, "undo": "f6"})
    assert file.path.read_text() == text.replace("f5", "f6")
    file.path.write_text(text + "keys." * head.startswith("keys") + 'UNDO = "f7"\n')
    file.change("keys", {"toggle-task": "c-x T"})
    assert file.path.read_text().endswith(rest)
    assert file.read().config.keys == {"toggle-task": "c-x T"}


def test_a_last_line_with_no_break_is_not_run_into(file):
    file.path.write_text("keys.redo = 'f6'")
    file.change("dock", True)
    assert Config.load(file.path) == Config(dock=True, keys={"redo": "f6"})


def test_a_removed_entry_leaves_its_comment(file):
    file.path.write_text("version = 1\n[macros]\nR = 'x'  # reals\n")
    file.change("macros", {})
    assert file.path.read_text() == "version = 1\n[macros]\n# reals\n"


def test_an_entry_that_is_there_twice_is_named(file):
    settings = read(file, "[keys]\nundo = 'f5'\nUndo = 'f6'\n")
    assert settings.config.keys == {"undo": "f5"}
    assert "'Undo' repeats undo" in settings.problems[0]


@pytest.mark.parametrize("before", ["", "theme = 'dark'", "# only", "keys.redo = 'f6'", "[keys]"])
def test_tables_come_and_go(file, before):
    file.path.write_text(before)
    file.change("keys", {"undo": ("c-z", "f5")})
    file.change("dock", True)
    assert Config.load(file.path).keys == {"undo": ("c-z", "f5")}
    file.change("keys", {})
    assert "keys" not in file.path.read_text()
    assert Config.load(file.path).dock


def test_a_bad_value_that_equals_the_new_one_is_still_replaced(file):
    file.path.write_text("thinking_preview_rows = true\n")
    file.change("thinking_preview_rows", 1)
    assert Config.load(file.path).thinking_preview_rows == 1


@pytest.mark.parametrize(
    "content", [b"dock = True\n", b"a = 1\na = 2\n", b"\0\1\2\3", b"version = 2\n", b"x = [" * 900]
)
def test_a_broken_or_later_file_is_never_overwritten(file, content):
    file.path.write_bytes(content)
    assert file.read().problems
    with pytest.raises(FileError):
        file.change("theme", "dark")
    assert file.path.read_bytes() == content


def test_a_syntax_error_shows_its_line(file):
    (problem,) = read(file, "dock = true\ntheme = dark\n").problems
    assert "line 2" in problem
    assert "(theme = dark)" in problem
