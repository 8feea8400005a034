"""Random editing sessions, checked against a plain string, a fresh prompt and a stock one."""

import markdown_soup
import pytest
from editing_model import EditingModel, State
from grapheme import graphemes
from hypothesis import given, settings
from prompt_toolkit import PromptSession

from richinput import Config
from richinput.lines.spans import width_of
from richinput.testing import Click, Driver, Key, Paste, Raw, Resize, drive

TYPED = "ab 1*`$#->|[]()\\_~名"
MOVES = ["up", "up", "down", "down", "left", "right", "pageup", "pagedown", "home", "end"]
FEWER = settings(max_examples=settings().max_examples // 4)


def pasted(random):
    text = markdown_soup.document(random, random.choice([1, 1, 4, 30]))
    return text.replace("\r", "")[:1500]


def move(random, columns, rows):
    wheel = Raw(f"\x1b[<{random.choice([64, 65])};1;1M")
    click = Click(random.randrange(columns), random.randrange(rows))
    return random.choice([Key(random.choice(MOVES))] * 4 + [click, wheel])


def boundaries(text):
    edges = [0]
    for cluster in graphemes(text):
        edges.append(edges[-1] + len(cluster))
    return edges


def check_screen(driver, columns, rows):
    shown = driver.screen()
    frame = driver.app.layout.current_control.frame
    assert frame.height <= rows
    for piece, number in frame.view.rows:
        width = width_of(piece.rows[number].spans, frame.view.metrics)
        assert len("> ") + width < columns
    column, row = shown.cursor
    assert column < columns and row < rows
    under = shown.source[shown.caret : shown.caret + 1]
    line = shown.rows[row] if row < len(shown.rows) else ""
    if under.strip() and under.isascii() and all(ord(each) < 0x2700 for each in line):
        assert line[column : column + 1] == under


def state_after(driver, step):
    shown = driver.send(step).screen()
    return State(shown.source, shown.caret)


@pytest.mark.parametrize("assist", [False, True], ids=["plain", "assisted"])
@FEWER
@given(random=markdown_soup.randoms)
def test_the_buffer_is_a_plain_string_and_the_cursor_is_on_its_character(assist, random):
    columns, rows = 40, 10
    config = Config(assist=assist, images=False, mermaid=False, fold_lines=5)
    options = {"message": "> ", "config": config, "mouse_support": random.random() < 0.5}
    with Driver(columns=columns, rows=rows, **options) as driver:
        model = EditingModel(assist)
        # Some actions come in runs, to make words and to go deep into the stacks.
        runs = [*"ttppbnmmmmmuyrs", "tttt", "bbb", "uuu", "uuyyy"]
        for action in "".join(random.choices(runs, k=26)):
            if action in "tpn":
                insert = {"t": random.choice(TYPED), "p": pasted(random), "n": "\n"}[action]
                reached = state_after(driver, Paste(insert) if action == "p" else insert)
                model.edit(model.state.inserting(insert), reached, is_paste=action == "p")
            elif action == "b":
                model.edit(model.state.backspacing(), state_after(driver, Key("backspace")))
            elif action == "m":
                model.move(state_after(driver, move(random, columns, rows)))
                driver.call(driver.app.current_buffer.exit_selection)  # A double click selects.
                text, caret = model.state
                line = text.rfind("\n", 0, caret) + 1
                assert caret - line in boundaries(text[line : caret + 20])
            elif action == "u":
                model.undo(state_after(driver, Key("c-_")))
            elif action == "y":
                model.redo(state_after(driver, Key("c-x c-r")))
            elif action == "r":
                columns, rows = random.choice([8, 20, 40, 90]), random.choice([2, 5, 10, 30])
                assert state_after(driver, Resize(columns, rows)) == model.state
            else:
                assert state_after(driver, Key("c-x m")) == model.state
            check_screen(driver, columns, rows)
        assert driver.send("\r").screen().submitted == model.state.text


@FEWER
@given(markdown_soup.randoms)
def test_the_screen_is_that_of_a_fresh_prompt(random):
    # What these show depends on how the draft came to be.
    config = Config(assist=False, math_preview=False, fold_lines=0, images=False, mermaid=False)
    options = {"columns": 30, "rows": 9, "message": "> ", "config": config}
    with Driver(default=pasted(random), **options) as driver:
        for _ in range(30):
            edits = [random.choice(TYPED), "\n", Key("backspace"), Paste(pasted(random))]
            driver.send(random.choice([*edits, *(Key(name) for name in MOVES[:8])]))
        check_screen(driver, 30, 9)
        editor = driver.app.layout.current_control.field.editor
        driver.call(editor.panels.close)
        driver.call(driver.app.invalidate)
        shown, marks = driver.screen(), editor.marks
    with Driver(default=shown.source, caret=shown.caret, **options) as fresh:
        editor = fresh.app.layout.current_control.field.editor
        editor.marks = marks
        editor.viewport.put_caret_on(shown.cursor[1])
        fresh.call(fresh.app.invalidate)
        assert (fresh.screen().rows, fresh.screen().cursor) == (shown.rows, shown.cursor)


@FEWER
@given(markdown_soup.randoms)
def test_without_assistance_it_submits_what_a_stock_prompt_does(random):
    keys = [*TYPED[:-1], *[Key("left"), Key("right"), Key("backspace")] * 3]
    script = [
        Paste(pasted(random).encode("ascii", "ignore").decode())
        if random.random() < 0.1
        else random.choice(keys)
        for _ in range(40)
    ]
    ours = drive([*script, "\r"], config=Config(assist=False))
    assert ours.submitted == drive([*script, "\r"], host=PromptSession, rows=3).submitted


@FEWER
@given(markdown_soup.randoms)
def test_the_arrows_cross_any_draft(random):
    text = pasted(random)
    with Driver(default=text, caret=0, columns=random.choice([9, 30]), rows=6) as driver:
        buffer = driver.app.current_buffer
        for key, goal in (("B", text.count("\n")), ("A", 0)):
            before = None
            while before != buffer.cursor_position:
                before = buffer.cursor_position
                driver.send(Raw(f"\x1b[{key}" * 50))
            assert buffer.document.cursor_position_row == goal
