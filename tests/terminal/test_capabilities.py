import pytest
from terminal_process import TerminalProcess

from richinput.config import Config
from richinput.lines.model import Span
from richinput.lines.theme import Theme
from richinput.terminal.ansi import encode
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.tmux import with_tmux_answer
from richinput.testing import Raw
from richinput.testing.emulator import Emulator

KITTY = {"TERM": "xterm-kitty"}
TMUX = {"TERM": "screen-256color", "TMUX": "socket", "KITTY_WINDOW_ID": "1"}


@pytest.mark.parametrize(
    ("environ", "expected"),
    [
        ({}, {"depth": 8, "graphics": None, "utf8": True, "dumb": False}),
        ({"COLORTERM": "truecolor"}, {"depth": 24}),
        ({"TERM": "linux"}, {"depth": 4, "queries": ""}),
        ({"TERM": "dumb"}, {"depth": 1, "dumb": True, "queries": ""}),
        ({"COLORFGBG": "0;default;15"}, {"background": "light"}),
        ({"COLORFGBG": "default"}, {"background": None}),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "de_DE.ISO-8859-1"}, {"utf8": False}),
        ({"TERM_PROGRAM": "iTerm.app"}, {"graphics": "iterm2"}),
        (KITTY, {"graphics": "kitty"}),
        (KITTY | {"NO_COLOR": "1"}, {"depth": 1, "graphics": None}),
        (KITTY | {"RICHINPUT_GRAPHICS": "Off"}, {"graphics": None}),
        (KITTY | {"ZELLIJ": "0"}, {"multiplexer": "zellij", "graphics": None}),
        (TMUX, {"multiplexer": "tmux", "graphics": None}),
    ],
)
def test_the_environments_guess(environ, expected):
    found = Capabilities.from_environment(environ)
    assert {name: getattr(found, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("name", "graphics"),
    [("kitty(0.27.1)", None), ("kitty(0.28.0)", "kitty"), ("XTerm(390)", None), ("tmux 3.4", None)],
)
def test_the_terminals_own_name_beats_inherited_variables(name, graphics):
    reply = f"\x1bP>|{name}\x1b\\"
    assert Capabilities.from_environment(KITTY).with_reply(reply).graphics == graphics


def test_pictures_in_tmux_need_passthrough_and_a_terminal_with_placeholders():
    inside = Capabilities.from_environment(TMUX)
    assert with_tmux_answer(inside, "on;xterm-kitty;kitty(0.41.1)").graphics == "kitty"
    assert with_tmux_answer(inside, "1;xterm-ghostty;").metrics.width_rule == "joiners"
    assert with_tmux_answer(inside, "on;xterm;iTerm2 3.5").graphics is None
    assert "allow-passthrough" in with_tmux_answer(inside, "off;xterm-kitty;").why_no_graphics


def test_a_chosen_theme_beats_the_background():
    found = Capabilities().with_reply("\x1b]11;rgb:f/f/e\x07")
    assert found.theme(Config()) == Theme("light", 8)
    assert found.theme(Config(theme="dark")) == Theme("dark", 8)


@pytest.mark.parametrize(
    ("depth", "color"),
    [(1, None), (4, ("palette", 9)), (8, ("palette", 196)), (24, ("rgb", (250, 1, 2)))],
)
def test_encoded_spans_show_at_the_terminals_depth_and_leave_no_style_on(depth, color):
    spans = [Span("a", "fg:#fa0102 strong"), Span("b", "emphasis")]
    screen = Emulator(9, 1, print)
    screen.feed((encode(spans, Theme(depth=depth)) + "c").encode())
    cells = [screen.style(column, 0) for column in range(3)]
    assert [(cell["fg"], cell["bold"], cell["italic"]) for cell in cells] == [
        (color, True, False),
        (None, False, True),
        (None, False, False),
    ]


PROBE = """
from richinput.terminal.probe import probe
found = probe({})
print(found.background, found.graphics, repr(input()))
"""


def test_the_probe_asks_the_terminal_and_restores_it():
    options = {"name": "kitty(0.41.1)", "background": (255, 255, 255)}
    with TerminalProcess.python(PROBE.format(30), terminal=options) as terminal:
        terminal.wait_for(lambda: terminal.emulator.written and not terminal.is_raw)
        assert terminal.send("x\r").wait() == 0
        assert terminal.rows == ["x", "light kitty 'x'"]


def test_the_probe_gives_up_on_silence():
    with TerminalProcess.python(PROBE.format(0.01), answer=False) as terminal:
        terminal.wait_for(lambda: terminal.emulator.written and not terminal.is_raw)
        terminal.send("\r").wait_for("None None ''")


def test_the_probe_leaves_keys_typed_ahead():
    with TerminalProcess.python(PROBE.format(30)) as terminal:
        terminal.send(Raw("ahead\r")).wait_for("None None 'ahead'")
