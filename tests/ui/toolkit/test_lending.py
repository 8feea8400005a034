import asyncio

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, get_app, in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from richinput.testing import Driver
from richinput.ui.toolkit.application import call_from_signal, holds_terminal, is_lent, lent
from richinput.ui.toolkit.buffers import run_text_editor


def test_an_application_holds_the_terminal_until_it_lends_it():
    held = []

    async def lend():
        held.append(holds_terminal(app))
        async with in_terminal():
            held.append(holds_terminal(app))
        await asyncio.to_thread(call_from_signal, app, lambda: get_app().exit())

    with create_pipe_input() as source:
        app = Application(input=source, output=DummyOutput())
        app.run(pre_run=lambda: app.create_background_task(lend()))
    assert [*held, holds_terminal(app)] == [True, False, False]


def test_the_users_editor_is_run_on_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("VISUAL", "touch")
    assert run_text_editor(Buffer(), str(tmp_path / "a")) and (tmp_path / "a").exists()
    monkeypatch.setenv("VISUAL", "false")
    assert not run_text_editor(Buffer(), str(tmp_path / "a"))


def test_a_lent_prompt_is_erased_reads_nothing_and_comes_back():
    with Driver(host=PromptSession, message="> ", default="a") as driver:
        loan = lent(driver.app)
        driver.call(loan.__enter__)
        screen = driver.send("b").screen()
        assert (is_lent(driver.app), screen.text, screen.source) == (True, "", "a")
        driver.call(loan.__exit__, None, None, None)
        assert (is_lent(driver.app), driver.screen().rows) == (False, ["> ab"])
