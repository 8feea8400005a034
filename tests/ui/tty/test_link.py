import signal

import pytest
from prompt_toolkit import Application, PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout
from prompt_toolkit.widgets import TextArea
from terminal_process import TerminalProcess

from richinput import Config
from richinput.testing import Driver, Key, Raw, Wait, drive
from richinput.ui.tty.chords import key_sequences
from richinput.ui.tty.keyboard_mode import modes_off_if_killed
from richinput.ui.tty.link import TerminalLink


def linked(flag=False, **keywords):
    session = PromptSession(**keywords)
    TerminalLink.of(session.app).kitty_keyboard = flag
    return session


def inserting(**texts):
    bindings = KeyBindings()
    for text, name in texts.items():
        for keys, when in key_sequences(name):
            bindings.add(*keys, filter=when)(
                lambda e, text=text: e.current_buffer.insert_text(text)
            )
    return bindings


def test_capabilities_come_from_the_terminals_replies():
    terminal = {"name": "ghostty 1.2.0", "clusters": True, "background": (250, 250, 250)}
    with Driver(host=linked, terminal=terminal) as driver:
        found = TerminalLink.of(driver.app).capabilities
        assert (found.name, found.background) == ("ghostty 1.2.0", "light")
        assert (found.foreground, found.background_color) == ("#050505", "#fafafa")
        assert found.metrics.width_rule == "clusters"
        assert driver.screen().source == ""


def test_a_late_reply_repaints_and_stays_out_of_the_draft():
    def host(**terminal):
        session = linked(**terminal)
        session.message = lambda: f"{TerminalLink.of(session.app).capabilities.background} "
        return session

    pieces = [Raw("a\x1b]11;rgb:ff"), Wait(1), Raw("ff/ffff/ffff\x1b"), Raw("\\b")]
    assert drive(pieces, host=host, terminal={"background": None}).rows == ["light ab"]


def test_subscribers_get_whole_replies():
    with Driver(host=linked) as driver:
        seen = []
        stop = TerminalLink.of(driver.app).subscribe(seen.append)
        driver.send(Raw("a\x1b]9002;1;x\ry\x07b\x1b_Gi=1;OK\x1b\\c"))
        stop()
        assert driver.send(Raw("\x1b[?1;2c")).screen().source == "abc"
        assert seen == ["\x1b]9002;1;x\ry\x07", "\x1b_Gi=1;OK\x1b\\"]


def test_escape_and_what_looks_like_a_replys_start_are_released():
    script = ["ab", Key("escape"), "x", Raw("\x1bP"), Wait(0.5)]
    assert drive(script, host=linked, vi_mode=True).source == "ba"


@pytest.mark.parametrize("sequence", ["\x1b[13;2u", "\x1b[27;2;13~", "\x1b[13;130u"])
def test_shift_enter_can_be_bound_and_is_otherwise_enter(sequence):
    script = ["a", Raw(sequence), "b"]
    assert drive(script, host=linked, key_bindings=inserting(N="s-enter")).source == "aNb"
    assert drive(script, host=linked, key_bindings=inserting(N="c-enter")).submitted == "a"


@pytest.mark.parametrize("flag", [False, True])
def test_named_keys_work_with_the_flag_on_and_off(flag):
    names = {"A": "c-x enter", "B": "escape enter", "C": "c-_", "D": "s-tab", "E": "c-x t"}
    script = [Key(name) for name in names.values()] + [Key("a-enter"), Key("c-a"), "0"]
    assert (
        drive(script, host=linked, flag=flag, key_bindings=inserting(**names)).source == "0ABCDEB"
    )


def test_control_alt_i_is_never_shift_tab():
    keys = inserting(I="c-a-i", T="s-tab")
    assert drive(Key("c-a-i"), host=linked, flag=True, key_bindings=keys).source == "I"
    assert drive(Key("c-a-i"), host=linked, key_bindings=keys).source == "T"


def test_a_hosts_binding_of_the_raw_sequence_wins():
    keys = inserting(N="s-enter")
    keys.add("escape", *"[13;2u")(lambda event: event.current_buffer.insert_text("host"))
    assert drive(Raw("\x1b[13;2u"), host=linked, key_bindings=keys).source == "host"


@pytest.mark.parametrize("name", ["", "ctrl+x", "c-", "s-f2"])
def test_a_bad_key_name_is_refused(name):
    with pytest.raises(ValueError, match="key"):
        key_sequences(name)


@pytest.mark.parametrize("full_screen", [False, True])
def test_the_flag_is_off_on_both_screens_whenever_others_have_the_terminal(full_screen):
    def host(**terminal):
        app = Application(Layout(TextArea()), full_screen=full_screen, **terminal)
        TerminalLink.of(app).kitty_keyboard = True
        return app

    def flags():
        main = driver._emulator.kitty_keyboard
        driver._emulator.feed(b"\x1b[?1049h")
        alternate = driver._emulator.kitty_keyboard
        driver._emulator.feed(b"\x1b[?1049l")
        return main, alternate

    with Driver(host=host) as driver:
        assert driver._emulator.kitty_keyboard
        assert driver.call(run_in_terminal, flags).result() == (False, False)
        assert driver._emulator.kitty_keyboard
        driver.call(driver.app.exit)
        assert flags() == (False, False)


def test_typing_counts_again_once_a_reply_has_stalled():
    assert drive([Raw("\x1b]11;rgb:"), Wait(3), "ab"], host=linked).source == "ab"


def test_a_chord_with_no_control_code_can_be_bound_and_otherwise_types_nothing():
    script = ["a", Key("c-,"), Key("c-."), "b"]
    assert drive(script, host=linked, flag=True, key_bindings=inserting(X="c-,")).source == "aXb"
    config = Config(keys={"newline": "c-,"})
    assert drive([*script, Key("a-z")], config=config).source == "a\nb"


def test_alt_with_a_letter_is_still_a_quick_escape_in_vi():
    assert drive(["ab", Key("a-x")], vi_mode=True).source == "a"


@pytest.mark.parametrize(("full_screen", "width"), [(False, 2), (True, 1)])
def test_iterm2_measures_a_heart_otherwise_on_its_alternate_screen(full_screen, width):
    def host(**terminal):
        return TerminalLink.of(Application(full_screen=full_screen, **terminal)).app

    with Driver(host=host, terminal={"name": "iTerm2 3.6.1"}) as driver:
        assert TerminalLink.of(driver.app).capabilities.metrics.width("❤️") == width


@pytest.mark.parametrize("options", ["", "in_thread=True"])
def test_a_killed_prompt_turns_the_flag_off_and_still_dies_of_the_signal(options):
    with TerminalProcess.python(f"import richinput; richinput.prompt({options})") as terminal:
        terminal.wait_for(lambda: terminal.emulator.kitty_keyboard)
        terminal.process.terminate()
        assert terminal.wait() == -signal.SIGTERM
        assert not terminal.emulator.kitty_keyboard


def test_signal_handlers_are_left_as_the_host_had_them():
    def own(*_):
        pass

    before = signal.signal(signal.SIGTERM, own), signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    try:
        with modes_off_if_killed():
            assert signal.getsignal(signal.SIGTERM) is own
            assert callable(signal.getsignal(signal.SIGQUIT))
        assert signal.getsignal(signal.SIGQUIT) is signal.SIG_DFL
    finally:
        signal.signal(signal.SIGTERM, before[0])
        signal.signal(signal.SIGQUIT, before[1])


def test_a_repaint_that_is_due_at_submit_does_not_print_a_tall_draft_twice():
    lines = [f"line {number}" for number in range(9)]
    with Driver(default="\n".join(lines), rows=4) as driver:
        app = driver.app
        driver.call(lambda: (app.exit(result=""), app._redraw()))
        screen = driver.screen()
    assert screen.scrollback + screen.rows == lines
