from prompt_toolkit import PromptSession

from richinput.testing import Driver, Key
from richinput.ui.toolkit.buffers import can_redo, replace_undo, shift_selection


def test_stock_keys_and_a_new_prompt_call_the_replacements():
    calls = []
    with Driver(host=PromptSession) as driver:
        buffer = driver.host.default_buffer
        replace_undo(
            buffer,
            lambda: calls.append("undo"),
            lambda: calls.append("redo"),
            lambda: calls.append(f"reset to {buffer.text}"),
        )
        assert driver.send("ab", Key("c-_")).screen().source == "ab"
        buffer.redo()
        assert calls == ["undo", "redo"]
        type(buffer).undo(buffer)
        assert buffer.text == "ab", "the stock undo kept a copy"
        driver.send("\r").start(default="next")
        assert calls[-1] == "reset to next"


def test_typing_replaces_a_shift_selection():
    with Driver(host=PromptSession, default="abc", caret=1) as driver:
        buffer = driver.host.default_buffer
        buffer.selection_state = shift_selection()
        buffer.selection_state.original_cursor_position = 1
        buffer.cursor_position = 3
        assert driver.send("x").screen().source == "ax"


def test_there_is_something_to_redo_only_after_an_undo():
    with Driver(host=PromptSession) as driver:
        buffer = driver.host.default_buffer
        driver.send("ab")
        assert not can_redo(buffer)
        driver.send(Key("c-_"))
        assert can_redo(buffer)
