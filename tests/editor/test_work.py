"""A key costs what is on screen. These count the work; benchmarks/ times it."""

import pytest
from prompt_toolkit.document import Document
from prompt_toolkit.lexers import Lexer

from richinput.editor.draft import FRAME_BUDGET
from richinput.editor.layouts import Layouts
from richinput.lines.model import Line, Span
from richinput.testing import Driver, Key, Paste, Raw
from richinput.text.metrics import Metrics

KEYS = ["x", Key("s-enter"), Key("up"), Key("down", 2), "(", Key("c-_"), Key("backspace")]


def draft(size):
    block = (
        "## Head {0}\n\nSome **bold** words and $x_{{{0}}}$ "
        + "filler " * 40
        + "\n\n- a {0}\n- b\n\n"
    )
    return "".join(block.format(1000 + n) for n in range(size // len(block) + 1))


def field_of(driver):
    return driver.app.layout.current_control.field


def work_for(driver, *steps):
    field = field_of(driver)
    parsed, laid_out = field.editor.draft.index.chunks_parsed, field.editor.layouts.rows_laid_out
    driver.send(*steps)
    return (
        field.editor.draft.index.chunks_parsed - parsed,
        field.editor.layouts.rows_laid_out - laid_out,
    )


def test_a_key_does_the_same_work_at_a_kilobyte_and_a_megabyte():
    found = []
    for text in (draft(1000), draft(1_000_000)):
        with Driver(default=text, caret=text.index("bold", len(text) // 3), rows=12) as driver:
            found.append([work_for(driver, key) for key in KEYS])
            assert "filler filler" in driver.screen().text
    assert found[0] == found[1]
    assert found[0][0] > (0, 0)
    assert all(parsed <= 4 and rows <= 12 for parsed, rows in found[0])


def test_the_draft_is_never_split_into_lines(monkeypatch):
    with Driver(default=draft(20_000), caret=10_000) as driver:
        monkeypatch.setattr(Document, "lines", property(lambda _: pytest.fail("split")))
        assert "x" in driver.send(*KEYS, Key("left"), Key("right"), "x").screen().text


def test_a_paste_is_parsed_after_its_first_frame_and_shows_as_source_until_then():
    # The stock completer, suggester and validator ask for a frame too, merged or not by the clock.
    with Driver(complete_while_typing=False, validate_while_typing=False) as driver:
        driver.app.current_buffer.auto_suggest = None
        frames = []
        index = field_of(driver).editor.draft.index
        driver.app.after_render += lambda _: frames.append(
            (index.chunks_parsed, driver.screen().text)
        )
        driver.send(Paste(draft(100_000)))
        assert frames[0][0] <= FRAME_BUDGET and "**bold**" in frames[0][1]
        assert len(frames) == 2 and "Some bold" in frames[1][1]


def test_the_task_that_parses_a_paste_ends(monkeypatch):
    with Driver() as driver:
        tasks, start = [], driver.app.create_background_task

        def spy(work):
            task = start(work)
            if work.cr_frame.f_globals["__name__"].startswith("richinput.ui.field."):
                tasks.append(task)
            return task

        monkeypatch.setattr(driver.app, "create_background_task", spy)
        assert "Some bold" in driver.send(Paste(draft(100_000))).screen().text
        assert [task.done() for task in tasks] == [True]


def test_a_far_definition_is_found_in_the_background():
    with Driver(default=f"[r]\n\n.\n\n{draft(100_000)}[r]: /far", caret=5) as driver:
        assert driver.screen().rows[0] == "r (/far)"


def test_opening_a_fence_at_the_top_parses_only_what_shows():
    with Driver(default="\n" + draft(200_000), caret=0) as driver:
        assert work_for(driver, Paste("~~~"))[0] <= 4
        assert "## Head 1000" in driver.screen().rows


def test_a_megabyte_line_lays_out_one_segment():
    with Driver(default="word " * 200_000, caret=500_000) as driver:
        assert 0 < work_for(driver, "x")[1] < 200
        assert "xword" in driver.screen().text


def test_keys_in_one_read_are_parsed_and_drawn_once():
    with Driver() as driver:
        frames = driver.app.render_counter
        assert work_for(driver, Raw("some *words* " * 77))[0] == 1
        assert driver.app.render_counter - frames <= 2  # The stock validator may ask for one.
        assert driver.screen().rows[0].startswith("some words some")


def test_a_hosts_lexer_sees_only_what_is_near_the_screen():
    seen = []

    class Counting(Lexer):
        def lex_document(self, document):
            seen.append(len(document.text))
            return lambda number: [("underline", document.lines[number])]

    text = draft(200_000)
    with Driver(default=text, caret=text.index("bold", 100_000), lexer=Counting()) as driver:
        shown = driver.send("x").screen()
        assert shown.style(*shown.cursor)["underline"]
        assert sum(seen) < 2 * 80 * 24


def test_old_layouts_are_let_go():
    layouts, metrics = Layouts(), Metrics()
    lines = [Line((Span(str(number) + "x" * 10_000),)) for number in range(30)]
    rows = [layouts.wrapped(line, 5000, metrics) for line in lines]
    assert layouts.wrapped(lines[-1], 5000, metrics) is rows[-1]
    assert layouts.wrapped(lines[0], 5000, metrics) is not rows[0]
