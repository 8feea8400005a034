from itertools import count
from random import Random

from prompt_toolkit import PromptSession
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import fragment_list_to_text
from prompt_toolkit.layout import (
    Dimension,
    HSplit,
    Layout,
    NumberedMargin,
    ScrollbarMargin,
    UIContent,
    Window,
)
from prompt_toolkit.layout.dimension import to_dimension
from prompt_toolkit.layout.screen import WritePosition

from richinput.testing import Driver
from richinput.ui.toolkit.drawing import ChangedRenderInfo, OncePerFrame, speed_up_splits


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


def test_empty_paddings_lose_their_weight_and_the_screen_stays_the_same():
    def host(**keywords):
        session = PromptSession(**keywords)
        speed_up_splits(session.layout)
        return session

    options = {"message": "top\n> ", "default": "a\nb", "bottom_toolbar": "bar"}
    with Driver(host=host, **options) as ours, Driver(host=PromptSession, **options) as stock:
        assert ours.screen().rows == stock.screen().rows and "bar" in ours.screen().text
        splits = [each for each in ours.app.layout.walk() if isinstance(each, HSplit)]
        paddings = [each for split in splits for each in split._all_children[1::2]]
        assert {to_dimension(each.height).weight for each in paddings} == {0}


def test_a_quick_split_gives_the_stock_heights():
    random = Random(0)

    def dimension():
        least, preferred, most = sorted(random.choices([0, 0, 1, 3, 8, 30], k=3))
        return Dimension(min=least, preferred=preferred, max=random.choice([most, preferred]))

    for _ in range(500):
        children = [Window(height=dimension()) for _ in range(random.randint(1, 4))]
        stock, quick = HSplit(children), HSplit(children)
        speed_up_splits(Layout(quick))
        position = WritePosition(0, 0, 10, random.randrange(40))
        assert quick._divide_heights(position) == stock._divide_heights(position)
