from prompt_toolkit import PromptSession
from prompt_toolkit.validation import Validator

from richinput.testing import Driver, Key
from richinput.ui.toolkit.buffers import before_accept


def test_enter_is_heard_once_the_text_is_valid_and_validates_only_once():
    checked, heard = [], []
    validator = Validator.from_callable(lambda text: checked.append(text) or text == "ok")
    with Driver(host=PromptSession, validator=validator, validate_while_typing=False) as driver:
        buffer = driver.app.current_buffer
        stop = before_accept(buffer, lambda: heard.append(buffer.text))
        assert driver.send("o\r", Key("end"), "k\r").screen().submitted == "ok"
        assert (checked, heard) == (["o", "ok"], ["ok"])
        stop()
        assert "validate_and_handle" not in vars(buffer)
