import asyncio

from prompt_toolkit.application import Application, get_app, in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from richinput.ui.toolkit.lending import call_from_signal, holds_terminal, run_text_editor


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
