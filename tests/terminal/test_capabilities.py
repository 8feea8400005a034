import pytest
from terminal_process import TerminalProcess

from richinput.config import Config
from richinput.lines.model import Span
from richinput.lines.theme import Theme
from richinput.terminal.ansi import encode
from richinput.terminal.capabilities import Capabilities, CellSizeSource
from richinput.terminal.tmux import with_tmux_answer
from richinput.testing import Raw
from richinput.testing.emulator import Emulator

KITTY = {"TERM": "xterm-kitty"}
TMUX = {"TERM": "screen-256color", "TMUX": "socket", "KITTY_WINDOW_ID": "1"}


@pytest.mark.parametrize(
    ("environ", "expected"),
    [
        ({}, {"depth": 8, "utf8": True, "dumb": False}),
        ({"COLORTERM": "truecolor"}, {"depth": 24}),
        ({"TERM": "linux"}, {"depth": 4, "queries": ""}),
        ({"TERM": "dumb"}, {"depth": 1, "dumb": True, "queries": ""}),
        ({"COLORFGBG": "0;default;15"}, {"background": "light"}),
        ({"KONSOLE_VERSION": "221203"}, {"name": "Konsole 22.12.03"}),
        ({"WT_SESSION": "1"}, {"name": "Windows Terminal"}),
        ({"COLORFGBG": "default"}, {"background": None}),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "de_DE.ISO-8859-1"}, {"utf8": False}),
        ({"TERM_PROGRAM": "iTerm.app"}, {"name": "iTerm.app"}),
        (KITTY | {"NO_COLOR": "1"}, {"depth": 1, "name": "kitty"}),
        ({"RICHINPUT_GRAPHICS": " Off"}, {"forced_graphics": "off"}),
        (KITTY | {"ZELLIJ": "0"}, {"multiplexer": "zellij", "name": "zellij"}),
        (TMUX, {"multiplexer": "tmux", "name": "tmux"}),
    ],
)
def test_the_environments_guess(environ, expected):
    found = Capabilities.from_environment(environ)
    assert {name: getattr(found, name) for name in expected} == expected


def test_the_terminals_own_name_beats_inherited_variables():
    found = answering("XTerm(390)", environ=KITTY | TMUX)
    assert (found.name, found.multiplexer) == ("XTerm(390)", None)
    assert answering("tmux 3.4", environ=KITTY).multiplexer == "tmux"


def test_tmux_names_the_outer_terminal_but_keeps_its_own_widths():
    found = with_tmux_answer(answering("tmux 3.3a"), "1;off;;xterm-ghostty;")
    assert (found.name, found.passthrough, found.metrics.width_rule) == ("ghostty", "on", "joiners")


def answering(*replies, environ=()):
    found = Capabilities.from_environment(dict(environ))
    for reply in replies:
        found = found.with_reply(reply if reply[0] == "\x1b" else f"\x1bP>|{reply}\x1b\\", 80, 24)
    return found


@pytest.mark.parametrize(
    ("name", "widths"),
    [
        ("tmux 3.3a", [2, 1, 4]),
        ("tmux 3.4", [2, 2, 2]),
        ("tmux 3.6a", [2, 2, 2]),
        ("tmux next-3.7", [2, 2, 2]),
        ("WezTerm 20240203-110809", [2, 1, 2]),
        ("iTerm2 3.6.1", [2, 2, 2]),
        ("XTerm(390)", [6, 1, 4]),
    ],
)
@pytest.mark.parametrize("environ", [{}, TMUX])
def test_widths_follow_the_name_and_version_that_the_terminal_gives(name, widths, environ):
    metrics = answering(name, environ=environ).metrics
    assert [metrics.width(emoji) for emoji in ("👨‍👩‍👧", "❤️", "👍🏽")] == widths


def test_the_first_frame_in_tmux_goes_by_the_version_in_the_environment():
    old = TMUX | {"TERM_PROGRAM": "tmux", "TERM_PROGRAM_VERSION": "3.3a"}
    assert Capabilities.from_environment(old).metrics.width("❤️") == 1


def test_asking_again_keeps_the_widths_that_the_mode_gave():
    assert answering("foot(1.20)", "\x1b[?2027;1$y", "foot(1.20)").metrics.width("👍🏽") == 2


def test_a_question_is_asked_only_where_it_is_known_to_be_safe():
    mode, registers, color = "\x1b[?2027$p", "\x1b[?1;1;0S", "\x1b]11;?"

    def asked(*replies, **options):
        queries = answering(*replies, **options).queries
        return [question for question in (mode, registers, color) if question in queries]

    assert asked() == asked("\x1b[?1;2c") == [color]  # That is all that Apple Terminal says.
    assert asked("\x1b[?62;4;22c") == [mode, registers, color]
    assert asked("iTerm2 3.5", "\x1b[?62;22c") == [color]
    assert asked("\x1b[?1;2c", environ={"TERM": "screen"}) == []
    assert asked("tmux 3.4", environ={"TERM": "screen"}) == [color]


def test_sixel_needs_the_attribute_and_in_tmux_the_outer_terminal_too():
    found = answering("\x1b[?62;4c", "\x1b[?1;0;16S")
    assert (found.sixel, found.sixel_colors, answering("\x1b[?4;6c").sixel) == (True, 16, False)
    inside = answering("tmux 3.6a", "\x1b[?1;2;4c")
    assert not with_tmux_answer(inside, "all;on;RGB;xterm;").sixel
    inside = with_tmux_answer(inside, "all;on;RGB,sixel;xterm;XTerm(379)")
    assert (inside.sixel, inside.client_has_rgb, inside.passthrough) == (True, True, "all")
    assert inside.extended_keys


def test_xterm_clips_rows_but_tmux_inside_it_does_not():
    assert answering("XTerm(379)").clips_on_resize
    assert not with_tmux_answer(answering("tmux 3.4"), ";;;xterm;XTerm(379)").clips_on_resize


def test_the_best_source_gives_the_size_of_a_cell():
    def size(found):
        return found.knows_cell_size and (found.metrics.cell_width, found.metrics.cell_height)

    window = "\x1b[4;410;645t"
    assert size(answering("\x1b[6;0;0t")) is False
    assert size(answering(window)) == (8, 17)
    driven = answering().with_cell_size(9, 18, CellSizeSource.DRIVER)
    assert size(driven.with_reply(window, 80, 24)) == (9, 18)
    assert size(driven.with_reply("\x1b[6;30;15t").with_reply("\x1b[6;32;16t")) == (16, 32)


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
    screen.feed((encode([spans], Theme(depth=depth))[0] + "c").encode())
    cells = [screen.style(column, 0) for column in range(3)]
    assert [(cell["fg"], cell["bold"], cell["italic"]) for cell in cells] == [
        (color, True, False),
        (None, False, True),
        (None, False, False),
    ]


PROBE = """
from richinput.terminal.probe import probe
found = probe({})
print(found.background, found.name, repr(input()))
"""


def test_the_probe_asks_the_terminal_and_restores_it():
    options = {"name": "kitty(0.41.1)", "background": (255, 255, 255)}
    with TerminalProcess.python(PROBE.format(30), terminal=options) as terminal:
        terminal.wait_for(lambda: terminal.emulator.written and not terminal.is_raw)
        assert terminal.send("x\r").wait() == 0
        assert terminal.rows == ["x", "light kitty(0.41.1) 'x'"]


def test_the_probe_gives_up_on_silence():
    with TerminalProcess.python(PROBE.format(0.01), answer=False) as terminal:
        terminal.wait_for(lambda: terminal.emulator.written and not terminal.is_raw)
        terminal.send("\r").wait_for("None  ''")


def test_the_probe_leaves_keys_typed_ahead():
    with TerminalProcess.python(PROBE.format(30)) as terminal:
        terminal.send(Raw("ahead\r")).wait_for("None  'ahead'")
