from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings

from richinput.testing import Driver, Raw
from richinput.ui.toolkit.queued_keys import queued_keys


def test_the_rest_of_a_read_is_seen_without_cursor_reports():
    seen, bindings = [], KeyBindings()
    bindings.add("a")(lambda event: seen.append([press.key for press in queued_keys()]))
    with Driver(host=PromptSession, key_bindings=bindings) as driver:
        driver.send("a", Raw("a\x1b[1;1Rb"))
    assert seen == [[], ["b"]]
