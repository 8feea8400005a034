"""One set of keystroke scripts gives the same text, caret and rows in both adapters."""

import pytest
from textual_host import in_event_loop, rows, running, send

from richinput import Config
from richinput.testing import Click, Driver, Key, Paste, Resize
from richinput.textual import MarkdownInput

NOTE = "# Title\n\nSome **bold** and $x^2$ here.\n\n- [ ] one\n- two\n\n| a | b |\n|-|-|\n| 1 | 2 |"
LOG = "".join(f"2027-01-02 10:00:{n:02} ERROR *worker* __main__ failed\n" for n in range(60))
LONG = "\n\n".join(f"Paragraph **{n}**" for n in range(30))
UP, DOWN, LEFT, RIGHT = map(Key, ("up", "down", "left", "right"))
UNDO, REDO = Key("c-_"), Key("c-x c-r")

# Each has its first text, then its steps.
SCRIPTS = {
    "lists": ["", "1. a\nb\n", "\t", "c", Key("s-tab"), Key("escape up"), Key("c-x t"), UNDO, REDO],
    "newlines": ["", "> - a", Key("s-enter"), "b", Key("c-x enter"), "c", Key("escape enter")],
    "pairs": ["", "f(a) **b", "** `", Key("backspace"), "pay $7", Key("home"), Key("c-e")],
    "latex": ["", "So $\\pa", "\t", "+\\fr\t", "1\t2", "\t", "$ and"],
    "display math": ["", "$$\n", "\\frac{a}{b", DOWN, Key("c-end"), "\n\nok"],
    "table": ["", "| a | b |\t", "1\t2", Key("c-x |"), "c", Key("c-x |"), LEFT, "q", UNDO],
    "rows": [NOTE, *[UP] * 7, Key("end"), LEFT, DOWN, DOWN, Key("c-home"), UP, Key("c-end"), DOWN],
    "reveal": [NOTE, Key("c-x l"), Key("up", 9), Key("left", 7), Key("c-x m"), Key("c-x m")],
    "selection": ["one two", Key("s-left", 3), "**", LEFT, Key("s-home"), "x", UNDO],
    "selected items": ["- a\n- b\n- c", Key("s-up"), "\t", Key("c-x t"), Key("backspace"), UNDO],
    "killing": ["one two\nthree four", Key("c-w"), Key("c-u"), UP, RIGHT, Key("c-k"), Key("c-k")],
    "clusters": ["", "名前 e\u0301 ไม้", LEFT, LEFT, Key("backspace"), Key("c-a"), Key("c-d")],
    "wrapping": ["", "word " * 12, UP, Resize(30, 12), DOWN, Key("left", 9), Key("delete")],
    "scrolling": [LONG, Key("pageup"), Key("up", 12), Key("pagedown"), Key("c-home"), "x"],
    "mouse": [NOTE, Click(0, 4), Click(7, 2), "x", Click(2, 0)],
    "markdown paste": ["", "- ", Paste("- a\r\n- **b**"), UNDO, REDO],
    "fold": ["See\n", Paste(LOG), "why?", UP, UP, Key("c-end"), UNDO, UNDO, REDO],
    "paste menu": ["", Paste("a\tb\n1\t2"), Key("c-x p"), "t", UNDO, Key("c-x p"), "f"],
    "words": ["naïve can't x", Key("c-left", 2), Key("c-s-right"), "y", Key("escape backspace")],
    "structure": [NOTE, Key("c-up", 4), Key("c-x *"), Key("c-x >"), Key("c-down"), Key("c-x #")],
    "shorthand": ["", "$a/b", "\t", " + sqrt(x)", "\t", "$"],
}


@pytest.mark.parametrize(
    ("name", "reveal"),
    [*((name, "block") for name in SCRIPTS), ("rows", "span"), ("latex", "span")],
)
def test_a_script_gives_the_same_text_caret_and_rows(name, reveal):
    text, *steps = SCRIPTS[name]
    config = Config(reveal=reveal)
    expected, found = [], []
    with Driver(columns=40, rows=12, default=text, config=config, mouse_support=True) as driver:
        for step in steps:
            screen = driver.send(step).screen()
            shown = "\n".join(screen.rows).rstrip("\n")
            expected.append((step, screen.source, screen.caret, shown, screen.cursor))

    @in_event_loop
    async def run():
        field = MarkdownInput(text, config)
        css = "MarkdownInput { border: none; padding: 0; max-height: 100%; &:focus {border: none;}}"
        async with running(field, size=(40, 12), css=css) as pilot:
            for step in steps:
                await send(pilot, step)
                shown = "\n".join(rows(field)).rstrip("\n").replace("\xa0", " ")
                cursor = tuple(pilot.app.cursor_position)
                found.append((step, field.text, field._editor.caret, shown, cursor))

    run()
    for ours, theirs in zip(found, expected, strict=True):
        assert ours == theirs
    assert len({state[1:] for state in found}) > 1
