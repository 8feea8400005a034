import pytest

from richinput.config import Config
from richinput.pictures.surface import Surface, choose
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.tmux import with_tmux_answer

SIXEL = "\x1b[?62;4;22c"
PLAIN = "\x1b[?62c"
CELL_SIZE = "\x1b[6;20;10t"


def terminal(name="", *replies, tmux="", **environ):
    found = Capabilities.from_environment(environ)
    for reply in (f"\x1bP>|{name}\x1b\\" * bool(name), *replies):
        found = found.with_reply(reply)
    return with_tmux_answer(found, tmux)


def in_tmux(passthrough, features, outer, *replies, **environ):
    return terminal(
        "tmux 3.6a", *replies, tmux=f"{passthrough};off;{features};x;{outer}", **environ
    )


@pytest.mark.parametrize(
    ("found", "protocol"),
    [
        (terminal("kitty(0.41.1)", PLAIN, TERM="xterm-kitty"), "kitty"),
        (terminal("ghostty 1.2.0"), "kitty"),
        (terminal("iTerm2 3.6.7", SIXEL), "kitty"),
        (terminal("WezTerm 20240203-110809", SIXEL, CELL_SIZE), "iterm2"),
        (terminal("", SIXEL, TERM_PROGRAM="vscode"), "iterm2"),
        (terminal("", SIXEL, CELL_SIZE, WT_SESSION="1"), "sixel"),
        (terminal("never heard of", SIXEL, CELL_SIZE, TERM="xterm-kitty"), "sixel"),
        (in_tmux("on", "RGB", "kitty(0.41.1)"), "kitty"),
        (in_tmux("off", "sixel", "XTerm(379)", SIXEL, CELL_SIZE), "sixel"),
        (terminal("kitty(0.41.1)", RICHINPUT_GRAPHICS="Sixel"), "sixel"),
        (terminal(RICHINPUT_GRAPHICS="iterm2"), "iterm2"),
    ],
)
def test_the_protocol_follows_the_terminals_answers(found, protocol):
    assert choose(found, Config()) == (protocol, "")


@pytest.mark.parametrize(
    ("found", "advice"),
    [
        (terminal("kitty(0.26.5)", PLAIN), "offers no"),
        (terminal("iTerm2 3.6.6", SIXEL, CELL_SIZE), "asks permission"),
        (terminal(TERM="xterm-kitty"), "has not answered"),
        (terminal(TERM_PROGRAM="iTerm.app"), "has not answered"),
        (terminal("", PLAIN, TERM_PROGRAM="WarpTerminal"), "RICHINPUT_GRAPHICS=iterm2"),
        (terminal(TERM_PROGRAM="vscode"), "terminal.integrated.enableImages"),
        (terminal("XTerm(379)"), "-ti vt340"),
        (terminal(WT_SESSION="1"), "1.22"),
        (terminal("Konsole 22.12.3", SIXEL, CELL_SIZE), "does not erase"),
        (terminal("foot(1.13)", SIXEL), "RICHINPUT_GRAPHICS=sixel"),
        (terminal(TERM="xterm-kitty", NO_COLOR="1"), "NO_COLOR"),
        (terminal(TERM="xterm-kitty", ZELLIJ="0"), "RICHINPUT_GRAPHICS=sixel"),
        (terminal(TERM="xterm-kitty", RICHINPUT_GRAPHICS="Off"), "RICHINPUT_GRAPHICS"),
        (in_tmux("off", "RGB", "kitty(0.41.1)", SIXEL, CELL_SIZE), "allow-passthrough"),
        (in_tmux("on", "RGB", "VTE(7006)", SIXEL, CELL_SIZE), "terminal-features"),
        (in_tmux("on", "sixel", "WezTerm 2024", RICHINPUT_GRAPHICS="iterm2"), "3.4 or later"),
    ],
)
def test_without_one_the_advice_names_the_cure(found, advice):
    choice = choose(found, Config())
    assert choice.protocol is None and advice in choice.advice


@pytest.mark.parametrize(
    "inherited",
    [{"LC_TERMINAL": "iTerm2"}, {"TERM_PROGRAM": "WezTerm"}, {"TERM": "xterm-ghostty"}],
)
def test_under_mosh_an_inherited_name_brings_neither_pixels_nor_its_widths(inherited):
    assert choose(terminal(**inherited), Config()).protocol is None
    answered = terminal("", PLAIN, **inherited)
    assert choose(answered, Config()).protocol is None
    assert answered.metrics.width_rule == "code-points"


def test_tmux_must_have_the_outer_terminals_own_word_too():
    found = terminal("tmux 3.6a", PLAIN, tmux="all;off;RGB;xterm-kitty;")
    assert choose(found, Config()).protocol is None


def test_the_environment_outranks_the_config_unless_that_is_off():
    assert choose(terminal(), Config(graphics="sixel")).protocol == "sixel"
    forced = terminal(RICHINPUT_GRAPHICS="kitty")
    assert choose(forced, Config(graphics="sixel")).protocol == "kitty"
    assert choose(forced, Config(graphics="off")).protocol is None


@pytest.mark.parametrize(("features", "depth"), [("256,RGB", 24), ("256", 8)])
def test_ids_have_24_bits_only_if_tmux_passes_them_on(features, depth):
    found = in_tmux("all", features, "kitty(0.41.1)", COLORTERM="truecolor")
    assert Surface.of(found, Config(), 24).depth == depth


def test_xterm_gets_no_more_pixels_or_colours_than_it_has():
    found = terminal("XTerm(379)", SIXEL, CELL_SIZE, "\x1b[?1;0;16S")
    target = Surface.of(found, Config(), 80).target(200, 80)
    assert (target.columns, target.rows, target.colors) == (100, 50, 16)
