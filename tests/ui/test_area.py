"""Two MarkdownAreas, with line numbers, scrollbars, search and focus changes."""

import pytest
from prompt_toolkit import Application
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.filters import has_focus
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.key_binding.bindings.focus import focus_next
from prompt_toolkit.layout import HSplit, Layout
from prompt_toolkit.widgets import SearchToolbar, TextArea

import richinput
from richinput.testing import Click, Driver, Key, Raw, Resize, drive

SHORT = "# Top\n\n$$\\frac{a}{b}$$\n\nafter **it**"
LONG = "\n".join(f"- item {number}" for number in range(1, 101))


def two_areas(vi=False, **terminal):
    search = SearchToolbar()
    options = {"line_numbers": True, "scrollbar": True, "search_field": search}
    short = richinput.MarkdownArea(SHORT, height=7, focus_on_click=True, **options)
    long = richinput.MarkdownArea(LONG, height=11, focus_on_click=True, **options)
    keys = KeyBindings()
    keys.add("f6")(focus_next)
    return Application(
        Layout(HSplit([short, long, search])),
        key_bindings=keys,
        full_screen=True,
        mouse_support=True,
        editing_mode=EditingMode.VI if vi else EditingMode.EMACS,
        **terminal,
    )


def run(*script, **options):
    return drive(script, host=two_areas, columns=30, rows=19, **options)


def words(screen):
    return [" ".join(row.rstrip(" ^v").split()) for row in screen.rows]


def line_of(screen):
    return screen.source.count("\n", 0, screen.caret) + 1


def test_numbers_count_source_lines():
    assert words(run())[:8] == ["1 # Top", "2", "3 a", "─", "b", "4", "5 after it", "1 • item 1"]


def test_only_the_focused_area_opens_a_block_and_takes_keys():
    screen = run(Key("f6"), Key("end"), "\rnew", Key("home"))
    assert words(screen)[0] == "1 Top"
    assert words(screen)[7:10] == ["1 • item 1", "2 - new", "3 • item 2"]


def test_a_click_moves_the_focus_and_the_caret():
    screen = run(Click(8, 9))
    assert screen.source[screen.caret :].startswith("em 3\n")


def test_search_shows_its_match_and_goes_there():
    with Driver(host=two_areas, columns=30, rows=19) as driver:
        screen = driver.send(Key("f6"), Key("c-s"), "item 77").screen()
        assert "77 - item 77" in words(screen)
        screen = driver.send("\r").screen()
        assert line_of(screen) == 77
        assert words(screen)[screen.cursor[1]] == "77 - item 77"


def thumb(screen):
    colors = [screen.style(29, row)["bg"] for row in range(8, 17)]
    return colors.index(min(colors, key=colors.count))


def test_the_scrollbar_follows_the_source():
    places = [thumb(run(Key("f6"), Key("pagedown", times))) for times in (0, 5, 12)]
    assert places[0] == 0 and 3 <= places[1] <= 5 and places[2] >= 7


def test_the_wheel_scrolls_an_area_that_has_no_focus():
    screen = run(*[Raw("\x1b[<65;8;10M")] * 3)
    assert (words(screen)[7], screen.source) == ("4 • item 4", SHORT)


@pytest.mark.parametrize("keys", ["pagedown pageup", "c-v a-v"])
def test_paging_goes_by_equal_steps(keys):
    down, up = keys.split()
    with Driver(host=two_areas, rows=19) as driver:
        driver.send(Key("f6"))
        lines = [line_of(driver.send(Key(name)).screen()) for name in (down, down, down, up)]
    assert lines == [11, 21, 31, 21]


@pytest.mark.parametrize(
    ("keys", "line", "top"),
    [
        ("", 50, 45),
        ("H", 45, 45),
        ("LM", 50, 45),
        ("L", 55, 45),
        ("zt", 50, 50),
        ("zb", 50, 40),
        ("\x04", 55, 50),
        ("\x15", 45, 40),
        ("\x06", 60, 55),
        ("\x02", 40, 35),
        ("\x05", 50, 46),
        ("\x19", 50, 44),
    ],
)
def test_vi_screen_commands_speak_of_source_lines(keys, line, top):
    screen = run(Key("f6"), "\x1b50ggzz", keys, vi=True)
    assert (line_of(screen), int(words(screen)[7].split()[0])) == (line, top)


def test_a_vi_operator_takes_a_screen_command():
    lines = run(Key("f6"), "\x1b50ggzzdL", vi=True).source.split("\n")
    assert lines[48:50] == ["- item 49", "- item 56"]


def test_the_caret_stays_in_view_through_a_resize():
    screen = run(Key("f6"), Key("pagedown", 4), Resize(12, 19), Resize(50, 19))
    assert words(screen)[screen.cursor[1]] == "41 - item 41"


def test_an_attached_text_area_keeps_the_hosts_focus_filters_and_accept_key():
    def host(**terminal):
        area = TextArea(multiline=False, accept_handler=lambda b: app.exit(result=b.text))
        keys = KeyBindings()
        keys.add("f2", filter=has_focus(area.control))(lambda e: e.current_buffer.insert_text("!"))
        richinput.attach(area)
        app = Application(Layout(area), key_bindings=keys, **terminal)
        return app

    with Driver(host=host) as driver:
        assert driver.send("**a** (", Key("f2"), Key("end")).screen().rows == ["a (!)"]
        assert driver.send("\r").screen().submitted == "**a** (!)"


@pytest.mark.parametrize(("key", "taken"), [("c-o", "a"), ("escape #", "#a")])
def test_a_key_that_accepts_empties_an_area_only_for_a_handler(key, taken):
    accepted = []

    def host(accept_handler, **terminal):
        area = richinput.MarkdownArea(accept_handler=accept_handler)
        return Application(Layout(area), **terminal)

    assert drive(["a", Key(key)], host=host, accept_handler=None).source == "a"
    drive(["a", Key(key)], host=host, accept_handler=lambda buffer: accepted.append(buffer.text))
    assert accepted == [taken]


def test_a_read_only_area_is_previewed_and_never_edited():
    def host(**terminal):
        return Application(Layout(richinput.MarkdownArea("a\n\n- b", read_only=True)), **terminal)

    screen = drive(["(", Key("s-enter"), Key("c-x t"), Key("c-x enter"), "\t"], host=host)
    assert (screen.source, screen.rows) == ("a\n\n- b", ["a", "", "• b"])


@pytest.mark.parametrize(("text", "row"), [("$$\\frac{a}{b}$$",) * 2, ("**a** b", "a b")])
def test_a_one_row_area_renders_only_what_fits(text, row):
    def host(**terminal):
        area = richinput.MarkdownArea(multiline=False)
        return Application(Layout(HSplit([area])), **terminal)

    with Driver(host=host) as driver:
        assert driver.send(*text).screen().rows == [row]
