from itertools import count

from prompt_toolkit import PromptSession
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import fragment_list_to_text
from prompt_toolkit.layout import (
    NumberedMargin,
    ScrollbarMargin,
    UIContent,
)

from richinput.testing import Driver
from richinput.ui.toolkit.drawing import ChangedRenderInfo, OncePerFrame


def test_a_value_is_made_again_for_a_new_frame_or_state_only():
    kept, make = OncePerFrame(), count().__next__
    with Driver(host=PromptSession) as driver:
        assert [driver.call(kept.get, make, state) for state in "aab"] == [0, 0, 1]
        driver.call(driver.app.invalidate)
        assert driver.call(kept.get, make, "b") == 2


def test_stock_margins_read_the_changed_attributes():
    with Driver(host=PromptSession, default="a\nb\nc\nd") as driver:
        info = ChangedRenderInfo(
            driver.app.layout.current_window.render_info,
            ui_content=UIContent(line_count=8, cursor_position=Point(0, 6)),
            displayed_lines=[6, 6, None, 7],
            vertical_scroll=6,
            content_height=8,
            window_height=4,
        )
    numbers = NumberedMargin().create_margin(info, 3, 4)
    assert fragment_list_to_text(numbers).split() == ["7", "8"]
    assert [text.strip() for style, text in numbers if "current" in style] == ["7"]
    bar = [style for style, text in ScrollbarMargin().create_margin(info, 1, 4) if text == " "]
    assert ["button" in style for style in bar] == [False, False, False, True]
