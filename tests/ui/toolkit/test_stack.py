from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.layout import Dimension, HSplit, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition

from richinput.ui.toolkit.stack import Stack

SIZES = st.lists(st.integers(0, 30), min_size=3, max_size=3).map(sorted)


def heights_in(kind, sizes, room, weights=(1,) * 5):
    windows = [
        Window(height=Dimension(least, most, weight, liked))
        for (least, liked, most), weight in zip(sizes, weights, strict=False)
    ]
    screen, place = Screen(), WritePosition(0, 0, 10, room)
    kind(windows).write_to_screen(screen, MouseHandlers(), place, "", False, None)
    places = screen.visible_windows_to_write_positions
    return [places[window].height if window in places else 0 for window in windows]


@given(st.lists(SIZES, min_size=1, max_size=5), st.integers(0, 60))
def test_it_shares_rows_as_a_split_does_but_for_who_gets_an_odd_one(sizes, spare):
    room = sum(least for least, _, _ in sizes) + spare
    ours, stock = heights_in(Stack, sizes, room), heights_in(HSplit, sizes, room)
    assert sum(ours) == sum(stock)
    assert all(abs(a - b) <= 1 for a, b in zip(ours, stock, strict=True))


def test_it_shares_by_weight():
    assert heights_in(Stack, [(0, 0, 30)] * 3, 12, [1, 3, 0]) == [3, 9, 0]
    assert heights_in(Stack, [(0, 0, 30)] * 2, 5, [1000, 1]) == [5, 0]


def test_least_heights_that_do_not_fit_share_what_there_is():
    assert heights_in(Stack, [(9, 9, 9), (0, 3, 3), (1, 4, 30)], 6) == [5, 0, 1]


def test_its_style_is_under_its_children():
    screen, stack = Screen(), Stack([Window()], style="bg:red")
    stack.write_to_screen(screen, MouseHandlers(), WritePosition(0, 0, 2, 1), "", False, None)
    assert "bg:red" in screen.data_buffer[0][0].style
