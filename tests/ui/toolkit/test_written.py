import io

from prompt_toolkit import PromptSession
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from richinput.testing import Driver, Key
from richinput.ui.toolkit.output import (
    blank_runs,
    cells_starting_with,
    rewrite_writes,
    row_differs,
)


def test_the_renderer_passes_exactly_the_changed_cells_to_write():
    with Driver(host=PromptSession, default="x x\nx", multiline=True) as driver:
        app, written = driver.app, []
        rewrite_writes(app.output, "x", lambda text: written.append(text) or "y")
        before = app.renderer.last_rendered_screen
        assert driver.send("x").screen().rows == ["x x", "xy"]
        after = app.renderer.last_rendered_screen
        assert written == ["x"]
        assert set(cells_starting_with(after, "x")) == {(0, 0), (2, 0), (0, 1), (1, 1)}
        assert [row_differs(before, after, row) for row in (0, 1)] == [False, True]
        assert [run[:3] for run in blank_runs(after, [(0, 0), (1, 0), (2, 0)], "z")] == [(1, 0, 1)]
        assert driver.send(Key("c-l")).screen().rows == ["y y", "yy"]


def test_rewriters_end_in_any_order_and_let_no_escape_through():
    output = Vt100_Output(sink := io.StringIO(), lambda: Size(24, 80))
    first = rewrite_writes(output, "x", str.upper)
    second = rewrite_writes(output, "x", lambda text: text * 2)
    for stop in (first, second, output.flush):
        output.write("x\x1b")
        stop()
    assert sink.getvalue() == "X?X?" + "x?x?" + "x?"
    assert "write" not in vars(output)
