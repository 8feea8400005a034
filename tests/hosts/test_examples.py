import sys
from pathlib import Path

import pytest
from terminal_process import TerminalProcess

from richinput.testing import Key

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("prompt", ["\r"]),
        ("prompt_async", ["\r"]),
        ("session", ["\r", Key("c-d")]),
        ("attach", ["\r", "y\r"]),
        ("area", [Key("c-q")]),
        ("processor", ["\r"]),
    ],
)
def test_each_way_in_previews_assists_and_returns_the_source(name, ending):
    with TerminalProcess([sys.executable, EXAMPLES / f"{name}.py"]) as terminal:
        terminal.wait_for_prompt().send("- $x^2$", Key("s-enter"), "b").wait_for("• x²")
        terminal.send(ending[0])
        if ending[1:]:
            # The first prompt's last frame also ends on row 2 in paste mode, but in column 0.
            terminal.wait_for(
                lambda: (
                    terminal.cursor[0] > 0
                    and terminal.cursor[1] >= 2
                    and terminal.emulator.modes()["paste"]
                )
            )
            terminal.send(ending[1])
        assert terminal.wait() == 0
        assert repr("- $x^2$\n- b") in terminal.rows
