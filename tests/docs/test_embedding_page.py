from embedding_page import EXAMPLES
from terminal_process import TerminalProcess

from richinput.testing import Key


def test_every_example_has_a_test():
    assert list(EXAMPLES) == ["attach", "aider", "Testing your host"]


def test_the_attach_example():
    with TerminalProcess.python(EXAMPLES["attach"]) as terminal:
        terminal.wait_for_prompt().send("- a\rb", Key("c-s")).wait_for(repr("- a\n- b"))


def test_the_testing_example():
    scope = {}
    exec(EXAMPLES["Testing your host"], scope)
    assert scope["screen"].cursor == (3, 1)
