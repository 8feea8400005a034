from prompt_toolkit import PromptSession

from richinput.testing import Driver
from richinput.ui.toolkit.output import erase_and_print, used_width


def test_printing_rows_of_a_known_height_keeps_the_toolbar_without_asking_the_terminal():
    with Driver(host=PromptSession, message="> ", bottom_toolbar="bar", rows=6) as driver:
        asked = driver._emulator.written.count(b"\x1b[6n")
        driver.call(erase_and_print, driver.app, "one\r\ntwo\r\n", 2)
        assert driver.send("x").screen().rows == ["one", "two", "> x", "", "", "bar"]
        assert driver._emulator.written.count(b"\x1b[6n") == asked


def test_a_rows_width_counts_coloured_blanks_and_no_others():
    with Driver(host=PromptSession, bottom_toolbar="bar", rows=3, default="名  ") as driver:
        screen = driver.app.renderer.last_rendered_screen
        assert [used_width(driver.app, screen, y) for y in range(3)] == [2, 0, 80]
