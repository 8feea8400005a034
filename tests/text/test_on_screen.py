"""Characters whose width or name is not what it seems, in a running prompt."""

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Driver, Key


@pytest.mark.parametrize("emoji", ["👍🏽", "👨‍👩‍👧", "❤️"])
def test_a_first_frame_drawn_with_guessed_widths_leaves_nothing_behind(emoji):
    draft = f"|a|bbbbbbb|\n|-|-:|\n|x|{emoji}|\n\nend"
    code = f"import richinput; print('top'); richinput.prompt('> ', default={draft!r})"
    with TerminalProcess.python(code, terminal={"clusters": True}) as terminal:
        terminal.wait_for("end").send("!").wait_for("end!")
        terminal.wait_for(lambda: terminal.rows[4:5] == [f"  │ x │      {emoji} │"], timeout=5)
        assert terminal.rows[0] == "top"


def test_the_caret_steps_over_a_separator_and_a_named_control():
    with Driver(default="a\u2028b\u2066c") as prompt:
        assert prompt.screen().rows == ["a", "b<U+2066>c"]
        cursors = [prompt.send(Key("left")).screen().cursor for _ in range(5)]
        assert cursors == [(9, 1), (1, 1), (0, 1), (1, 0), (0, 0)]
