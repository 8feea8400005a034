"""Awkward drafts, control characters, faults in a renderer, and long runs."""

import gc
import os
import threading

import pytest
from awkward_drafts import AWKWARD
from prompt_toolkit import PromptSession

import richinput
from richinput import Config
from richinput.lines.model import Span
from richinput.lines.theme import Theme
from richinput.rendering import leaves
from richinput.testing import Driver, Key, Resize, drive
from richinput.text.metrics import Metrics
from richinput.ui.paint import fragments_of

EVERY_BLOCK = (
    "# h\n\n**p** $x^2$\n\n***\n\n$$\ny^2\n$$\n\n```py\nc\n```\n\n    i\n\n|t|\n|-|\n\n- l\n\n"
)
# Each would set the window's title or turn the text around.
CONTROLS = [
    "\x1b]2;owned\x07",
    "\x9d2;owned\x9c",
    "\u202e",
    "\u2067",
    "&#27;]2;owned&#7;",
    "&#x202e;",
]
PLACES = [
    *["{}", "# {}", "`{}`", "[a]({})", '[a](b "{}")', "![{}](a.png)", "![a](<{}.png>)", "<b {}>"],
    *["```{}\nx\n```", "```py\n{}\n```", "|{}|\n|-|\n|a|", "$\\text{{{}}}$", "$$\n\\bad{}\n$$"],
    *[
        "./{}.png",
        "```mermaid\ngraph LR\na[{}]\n```",
        "$\\unicode{{x1b}}]2;owned\\unicode{{x202e}}$",
    ],
]


def holds_a_control(output):
    return any(sign in output for sign in ("\x1b]2", "\x9d", "\u202e", "\u2067"))


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_draft_is_edited_and_submitted_whole(name):
    text = AWKWARD[name]
    with Driver(default=text, caret=0, config=Config(assist=False), erase_when_done=True) as driver:
        driver.send("a", Key("down", 2), Key("pagedown"))
        assert driver.send("\r").screen().submitted == "a" + text


def test_a_long_definition_is_not_repeated_at_each_use():
    target = "/" + "u" * 400
    rows = richinput.render(f"[a] [b]({target})\n\n[a]: {target}", width=500).plain.split("\n")
    assert rows == [f"a ({target[:60]}…) b ({target})", "", f"[a]: {target}"]


def test_characters_without_width_are_painted_in_one_step():
    ((_, painted),) = fragments_of((Span("a\u200b\u200b\u2060b"),), Theme(), Metrics())
    assert list(painted) == ["a", "\u200b\u200b\u2060", "b"]


def test_a_huge_draft_reaches_scrollback_to_its_last_line():
    shown = drive("\r", default="**a**\n\n" + ("x" * 70 + "\n") * 2000 + "\n**end**", caret=0)
    assert shown.rows[-1] == "**end**" and "x" * 70 in shown.scrollback


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 5), (3, 3), (500, 200)])
def test_any_window_works(size):
    script = ["名 $x", Key("up", 30), Resize(20, 5), Resize(*size), Key("pagedown"), "\r"]
    shown = drive(script, default=EVERY_BLOCK, message="> ", columns=size[0], rows=size[1])
    assert shown.submitted == EVERY_BLOCK + "名 $x$"


@pytest.mark.parametrize("control", CONTROLS)
def test_no_control_reaches_the_terminal(control, capsys):
    source = "\n\n".join(place.format(control) for place in PLACES)
    richinput.stream(iter(source))
    outputs = [richinput.render(source).ansi, capsys.readouterr().out]
    with Driver(default=source, rows=90, config=Config(dock=True)) as driver:
        driver.send(Key("up", 45), Key("c-x m"), Key("c-x m"), "\r")
        outputs.append(bytes(driver._emulator.written).decode())
    for output in outputs:
        assert "┌" in output and "owned" in output and not holds_a_control(output)


@pytest.mark.parametrize("kind", leaves._RENDERERS)
def test_a_fault_in_a_renderer_costs_one_block_its_preview(kind, inject_fault):
    source = "---\nk: v\n---\n" + EVERY_BLOCK
    if kind in ("options", "closer"):
        source = ":::{tip}\n:k: v\n:::\n" + EVERY_BLOCK
    sound = drive("z", default=source, rows=40).rows
    inject_fault("richinput.rendering.chunks.render_leaf", lambda leaf, *_: leaf.kind == kind)
    shown = drive("z", default=source, rows=40)
    assert shown.source == source + "z" and shown.rows[-1] == "z"
    changed = [row for row in shown.rows if row not in sound]
    assert changed and all(row in source.split("\n") for row in changed)
    assert len(changed) <= 3


@pytest.mark.parametrize(
    "target",
    [
        "richinput.tex.formula.parse",
        "richinput.rendering.code.highlight",
        "richinput.rendering.prose.runs_of",
        "richinput.syntax.scanner._scan",
    ],
)
def test_typing_goes_on_after_a_fault_further_down(target, inject_fault):
    inject_fault(target)
    shown = drive([Key("up", 20), Key("down", 40), "$a^2", "\r"], default=EVERY_BLOCK, rows=40)
    assert shown.submitted == EVERY_BLOCK + "$a^2$"


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="descriptors cannot be counted")
def test_prompts_leave_nothing_behind():
    def left_by(prompts, host=None):
        gc.collect()
        before = len(gc.get_objects()), threading.active_count(), len(os.listdir("/dev/fd"))
        for _ in range(prompts):
            assert drive("(a)\r", default="- **b** ", host=host).submitted == "- **b** (a)"
        gc.collect()
        after = len(gc.get_objects()), threading.active_count(), len(os.listdir("/dev/fd"))
        return [now - then for now, then in zip(after, before, strict=True)]

    left_by(2)
    objects, threads, descriptors = left_by(15)
    # prompt_toolkit keeps a little of each session. One of ours, kept alive, is thousands.
    assert objects < left_by(15, PromptSession)[0] + 15 * 200
    assert threads <= 0 and descriptors <= 0
