import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings

from richinput.testing import Driver, Key, Raw, Wait
from richinput.ui.toolkit import key_processor

ESCAPE = Key("escape")


def stock(handler=lambda event: None, when=lambda: True, **options):
    """A stock prompt on ten digits, with F2 bound."""
    keys = KeyBindings()
    keys.add("f2", filter=Condition(when))(handler)
    return Driver(host=PromptSession, key_bindings=keys, default="0123456789", caret=0, **options)


def test_a_filter_and_its_handler_see_the_same_pending_key():
    seen = []

    def note(event=None):
        seen.extend(key_processor.pending_keys())
        return True

    with stock(note, note) as driver:
        driver.send(Key("f2"))
        assert len(seen) >= 2 and seen[0].key == "f2" and all(key is seen[0] for key in seen)
        assert driver.call(key_processor.pending_keys) == []
    assert key_processor.pending_keys() == []


@pytest.mark.parametrize(
    ("vi", "keys", "count", "is_mid_command"),
    [
        (False, [], 1, False),
        (False, [Key("a-1"), "2"], 12, True),
        (False, [Key("escape"), "-"], -1, True),
        (False, [Key("c-x")], 1, True),
        (True, [Key("c-o")], 1, True),
        (True, [ESCAPE, "2d3"], 6, True),
        (True, [ESCAPE, "2dl"], 1, False),
    ],
)
def test_what_has_been_typed_towards_a_command(vi, keys, count, is_mid_command):
    with stock(vi_mode=vi) as driver:
        driver.send(*keys)
        assert driver.call(key_processor.pending_count) == count
        assert driver.call(key_processor.is_mid_command) == is_mid_command


def test_keys_are_watched_on_both_sides_until_that_is_stopped():
    seen = []
    with stock(lambda event: seen.append("key")) as driver:
        watchers = (lambda: seen.append("before")), (lambda: seen.append("after"))
        stop = key_processor.watch_keys(driver.app, *watchers)
        driver.send(Key("f2"))
        stop()
        driver.send(Key("f2"))
    assert seen == ["before", "key", "after", "key"]


def test_a_whole_sequence_is_pending():
    seen, keys = [], KeyBindings()
    keys.add("c-x", "q")(lambda event: seen.extend(key_processor.pending_keys()))
    with Driver(host=PromptSession, key_bindings=keys) as driver:
        driver.send(Key("c-x q"))
    assert [key.key for key in seen] == ["c-x", "q"]


def test_a_kept_count_goes_to_the_next_key():
    with stock(key_processor.keep_count) as driver:
        assert driver.send(Key("a-3 f2 c-d")).screen().source == "3456789"


def test_a_set_count_replaces_the_operators_too():
    with stock(lambda event: key_processor.set_count(event, 4), vi_mode=True) as driver:
        assert driver.send(ESCAPE, "2d", Key("f2"), "l").screen().source == "456789"


def test_the_macro_recorder_gathers_vi_keys_and_keeps_the_last_macro():
    with stock(vi_mode=True) as driver:
        state = driver.send(ESCAPE).app.emacs_state
        macro = state.macro = []
        state.start_macro()
        driver.send("2dl")
        assert [key.key for key in driver.call(key_processor.take_recorded_keys)] == ["2", "d", "l"]
        assert state.macro is macro and not state.is_recording


def test_the_rest_of_a_read_waits_in_the_queue_and_a_cursor_report_is_no_key():
    seen, keys = [], KeyBindings()
    keys.add("escape", eager=True)(lambda _: seen.append(key_processor.queued_keys()))
    with Driver(host=PromptSession, key_bindings=keys) as driver:
        driver.send(Raw("\x1bb"), Raw("\x1b"), Wait(2), Raw("\x1b\x1b[1;1Rb"))
    assert [[press.key for press in queue] for queue in seen] == [["b"], [], ["b"]]
