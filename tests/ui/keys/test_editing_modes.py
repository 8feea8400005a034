"""Emacs and vi keys act on the source, whatever is drawn."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit import PromptSession

import richinput
from richinput import Config
from richinput.testing import Driver, Key, drive
from richinput.ui.keys.unbound import guard_stock_inputs

DRAFT = "# Title\n\nsome **bold** text\n\n$$\n\\frac{a}{b}\n$$\n\n- one\n- two (x)\n\nend"
VI = (
    "j k 2j 3k w b e 2w $ 0 ^ G gg 4gg h l 3l % fo x 2x X D J dd 2dd dw d$ dj yy yw p P "
    "u ~ rz >> vjd Vjd vey Vky \x16jld /two\r ?bold\r n N * "
    "oa\x1b Ob\x1b ic\x1b Ad\x1b cwe\x1b ccf\x1b sg\x1b"
)
EMACS = (
    "c-a c-e c-f c-b a-f a-b c-k c-u c-w c-y a-d c-t a-< a-> a-u a-3 c-space c-g z "
    "left right home end delete backspace s-left s-right s-up s-down"
)


few = settings(max_examples=settings().max_examples // 15)


def attached(**keywords):
    session = PromptSession(**keywords)
    richinput.attach(session, config=Config(assist=False))
    return session


def guarded(**keywords):
    """A stock prompt, but one where Alt+U over a selection types no letter."""
    session = PromptSession(**keywords)
    guard_stock_inputs(session.layout)
    return session


def assert_same_as_stock(steps, **options):
    options |= {"default": DRAFT, "caret": 12, "multiline": True, "columns": 40, "rows": 14}
    with Driver(host=attached, **options) as ours, Driver(host=guarded, **options) as stock:
        for step in steps:
            screens = ours.send(step).screen(), stock.send(step).screen()
            assert len({(screen.source, screen.caret) for screen in screens}) == 1


@few
@given(st.lists(st.sampled_from(VI.split(" ")), min_size=16, max_size=16))
def test_vi_commands_do_what_they_do_in_a_stock_prompt(commands):
    assert_same_as_stock(["\x1b", *commands], vi_mode=True)


@few
@given(st.lists(st.sampled_from([*map(Key, EMACS.split()), "\x12two\r"]), min_size=16, max_size=16))
def test_emacs_commands_do_what_they_do_in_a_stock_prompt(commands):
    assert_same_as_stock(commands)


def vi(draft, keys, **options):
    screen = drive(["\x1b", keys], default=draft, caret=0, vi_mode=True, **options)
    return screen.source[: screen.caret] + "‸" + screen.source[screen.caret :]


def test_j_opens_a_formula_and_reaches_every_line():
    with Driver(default="a\n\n$$\ny=2\n$$\n\nb", caret=1, vi_mode=True) as driver:
        driver.send("\x1b")
        screens = [driver.send("j").screen() for _ in range(6)]
    assert [screen.caret for screen in screens] == [2, 3, 6, 10, 13, 14]
    assert ["$$" in screen.rows for screen in screens] == [False, True, True, True, False, False]


def test_only_insert_mode_is_assisted():
    assert vi("a", "r(") == "‸("
    assert vi("a", "A (") == "a (‸)"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("dw.", "‸c d e f"),
        ("x2..", "‸ d e f"),
        ("dwu.", "‸b c d e f"),
        ("cez\x1bww.", "z c ‸z f"),
        ("A (x\x1b0.", "a b c d e f (x) (‸x)"),
        ("vld.", "‸c d e f"),
        (".", "‸a b c d e f"),
    ],
)
def test_dot_repeats_the_last_change_in_our_own_prompt(keys, expected):
    assert vi("a b c d e f", keys) == expected
