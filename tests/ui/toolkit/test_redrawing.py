from prompt_toolkit import PromptSession

from richinput.testing import Driver, Resize
from richinput.ui.toolkit.application import intercepted, is_intercepted, redraw_now


def test_resizes_frames_and_erases_pass_through_the_hooks_until_they_are_removed():
    calls = []
    with Driver(host=PromptSession, message="> ") as driver:
        app, written = driver.app, driver._emulator.written
        assert not is_intercepted(app)
        with intercepted(
            app,
            on_resize=lambda: calls.append("resize"),
            may_redraw=lambda: bool(calls),
            before_erase=lambda: calls.append("erase"),
            keeps_autowrap=lambda: True,
        ):
            assert is_intercepted(app)
            unwrapped = written.count(b"\x1b[?7l")
            assert driver.send("a").screen().rows == [">"]
            driver.send(Resize(40, 10)).call(app.renderer.clear)
            assert driver.call(lambda: redraw_now(app) or driver.screen().rows) == ["> a"]
            assert (calls, written.count(b"\x1b[?7l")) == (["resize", "erase"], unwrapped)
        assert not is_intercepted(app)
        driver.send(Resize(50, 10))
        assert (len(calls), written.count(b"\x1b[?7l") > unwrapped) == (2, True)
