from prompt_toolkit import PromptSession

from richinput.testing import Driver, Resize
from richinput.ui.toolkit.redrawing import intercepted, is_lent, lent, redraw_now


def test_resizes_frames_and_erases_pass_through_the_hooks_until_they_are_removed():
    calls = []
    with Driver(host=PromptSession, message="> ") as driver:
        app, written = driver.app, driver._emulator.written
        with intercepted(
            app,
            on_resize=lambda: calls.append("resize"),
            may_redraw=lambda: bool(calls),
            before_erase=lambda: calls.append("erase"),
            keeps_autowrap=lambda: True,
        ):
            unwrapped = written.count(b"\x1b[?7l")
            assert driver.send("a").screen().rows == [">"]
            driver.send(Resize(40, 10)).call(app.renderer.clear)
            assert driver.call(lambda: redraw_now(app) or driver.screen().rows) == ["> a"]
            assert (calls, written.count(b"\x1b[?7l")) == (["resize", "erase"], unwrapped)
        driver.send(Resize(50, 10))
        assert (len(calls), written.count(b"\x1b[?7l") > unwrapped) == (2, True)


def test_a_lent_prompt_is_erased_reads_nothing_and_comes_back():
    with Driver(host=PromptSession, message="> ", default="a") as driver:
        loan = lent(driver.app)
        driver.call(loan.__enter__)
        screen = driver.send("b").screen()
        assert (is_lent(driver.app), screen.text, screen.source) == (True, "", "a")
        driver.call(loan.__exit__, None, None, None)
        assert (is_lent(driver.app), driver.screen().rows) == (False, ["> ab"])
