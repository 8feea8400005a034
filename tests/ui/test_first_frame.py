"""What a new process loads. benchmarks/startup.py times it."""

import pytest
from terminal_process import TerminalProcess

HEAVY = [
    *["markdown_it", "latex2mathml", "PIL", "grapheme", "pygments.lexers", "tomlkit", "pickle"],
    *["assist.planner", "assist.values", "assist.grammar", "richinput.ui.keys.bindings"],
    *["richinput.syntax.scanner", "richinput.syntax.leaf", "richinput.rendering.chunks"],
    *["richinput.tex", "richinput.media", "richinput.pictures", "richinput.ui.pictures"],
    *["richinput.transcript", "richinput.editor.formula_preview", "richinput.editor.pointer"],
    *["richinput.editor.motion", "richinput.editor.folds", "richinput.ui.tty.clipboard"],
    "richinput.ui.control.last_frame",
]
HOST = """
import sys, richinput
from threading import active_count
from prompt_toolkit import PromptSession
{make}
first = []
session.app.after_render += lambda _: first or first.extend([active_count(), *sys.modules])
text = session.prompt("> ")
print("got", repr(text), first[0], [name for name in {heavy} if name in first])
"""


@pytest.mark.parametrize(
    "make",
    ["session = richinput.MarkdownSession()", "richinput.attach(session := PromptSession())"],
)
def test_the_first_frame_waits_for_no_heavy_module_or_thread(make):
    with TerminalProcess.python(HOST.format(make=make, heavy=HEAVY), columns=200) as terminal:
        terminal.wait_for(">").send("- (a").wait_for("• (a)")
        assert terminal.send("\r").wait() == 0
        assert terminal.rows[-1] == "got '- (a)' 1 []"
