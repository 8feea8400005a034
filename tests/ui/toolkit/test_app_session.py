from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from richinput.ui.toolkit.app_session import existing_input, existing_output


def test_an_app_session_has_none_until_it_is_given_or_asked_for_one():
    assert (existing_input(AppSession()), existing_output(AppSession())) == (None, None)
    session = AppSession(input=(keys := DummyInput()))
    made = session.output
    assert (existing_input(session), existing_output(session)) == (keys, made)


def test_a_prompt_has_only_what_it_was_given():
    keys, screen = DummyInput(), DummyOutput()
    with create_app_session(DummyInput(), DummyOutput()):
        bare, given = PromptSession(), PromptSession(input=keys, output=screen)
    assert (existing_input(bare), existing_output(bare)) == (None, None)
    assert (existing_input(given), existing_output(given)) == (keys, screen)
