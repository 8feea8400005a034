from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.layout import Dimension, HSplit, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition

from richinput.ui.toolkit.stack import Stack

SIZES = st.lists(st.integers(0, 30), min_size=3, max_size=3).map(sorted)


def heights_in(kind, sizes, room):
    windows = [Window(height=Dimension(least, most, 1, liked)) for least, liked, most in sizes]
    screen, place = Screen(), WritePosition(0, 0, 10, room)
    kind(windows).write_to_screen(screen, MouseHandlers(), place, "", False, None)
    places = screen.visible_windows_to_write_positions
    return [places[window].height if window in places else 0 for window in windows]


@given(st.lists(SIZES, min_size=1, max_size=5), st.integers(5, 60))
def test_it_shares_rows_as_a_split_does_but_for_who_gets_an_odd_one(sizes, spare):
    room = sum(least for least, _, _ in sizes) + spare
    sizes = [(least or min(1, liked), liked, most) for least, liked, most in sizes]
    ours, stock = heights_in(Stack, sizes, room), heights_in(HSplit, sizes, room)
    assert sum(ours) == sum(stock)
    assert all(abs(a - b) <= 1 for a, b in zip(ours, stock, strict=True))


def test_a_child_that_needs_the_whole_screen_leaves_a_row_to_one_that_wants_any():
    assert heights_in(Stack, [(9, 9, 9), (0, 0, 0), (0, 4, 30)], 6) == [5, 0, 1]
