"""Sequences that a slow link cuts, in an application that answers Escape within 50 ms."""

import time

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings
from terminal_process import TerminalProcess

from richinput.testing import Driver, Key, Raw, Wait
from richinput.ui.tty.link import TerminalLink

GAP = Wait(0.15)
SEQUENCES = [
    *("\x1b[A", "\x1bOP", "\x1b[Z", "\x1b[3~", "\x1b[1;3D", "\x1b[97;5u", "\x1b[27;2;13~"),
    *("\x1b[<0;12;3M", "\x1b[M !!", "\x1b[?62;22c", "\x1b]11;rgb:ffff/ffff/ffff\x1b\\"),
    *("\x1bP>|kitty(0.41.1)\x1b\\", "\x1b_Gi=1;OK\x1b\\", "\x1b[I", "\x1b[O"),
]


def hasty(**keywords):
    session = PromptSession(**keywords)
    session.app.ttimeoutlen = 0.05
    TerminalLink.of(session.app)
    return session


@pytest.mark.parametrize("sequence", SEQUENCES, ids=repr)
def test_a_sequence_means_the_same_wherever_it_is_cut(sequence):
    seen, keys = [], KeyBindings()
    keys.add("escape", "left")(lambda event: seen.append("alt+left"))
    for name in ("up", "f1", "s-tab", "delete", "c-a", "enter", "<vt100-mouse-event>"):
        keys.add(name)(lambda event, name=name: seen.append(name))
        keys.add("escape", name)(lambda event: seen.append("a stray Escape"))

    def outcome(pieces):
        seen.clear()
        for piece in pieces:
            driver.send(Raw(piece), GAP)
        return [*seen, driver.screen().source]

    with Driver(host=hasty, key_bindings=keys) as driver:
        TerminalLink.of(driver.app).subscribe(seen.append)
        whole = outcome([sequence])
        assert (len(whole), whole[-1]) == (2, "")
        for cut in range(1, len(sequence)):
            assert outcome([sequence[:cut], sequence[cut:]]) == whole, cut
        assert outcome(sequence) == whole


def test_a_lone_escape_acts_at_once_and_once():
    seen, keys = [], KeyBindings()
    keys.add("escape", eager=True)(seen.append)
    with Driver(host=hasty, key_bindings=keys) as driver:
        driver.send(Raw("\x1b"), Wait(0.06))
        assert len(seen) == 1
        assert driver.send("[", Wait(0.6)).screen().source == "["
        assert driver.send(Raw("\x1b"), Wait(0.6), Raw("[A")).screen().source == "[[A"
        assert len(seen) == 2


@pytest.mark.parametrize(("keys", "expected"), [("OA", "A\nab"), ("x", "a"), ("xP", "ba")])
def test_vi_commands_that_follow_escape_are_no_sequence(keys, expected):
    with Driver(host=hasty, vi_mode=True, multiline=True, default="ab") as driver:
        assert driver.send(Raw("\x1b"), Wait(0.06), keys).screen().source == expected


def test_the_editor_saves_no_tail_of_a_sequence(tmp_path):
    note = tmp_path / "note.md"
    note.write_text("ab\n")
    code = "from richinput.cli import main; main(['edit', 'note.md'])"
    with TerminalProcess.python(code, cwd=tmp_path) as terminal:
        terminal.wait_for(lambda: b"$p" in terminal.emulator.written).send(Raw("\x1b[1;"))
        time.sleep(0.15)  # The gap is what is tested.
        terminal.send(Raw("1C"), "x\x13\x11").wait()
    assert note.read_text() == "axb\n"


def test_the_tail_is_not_typed_below_a_viewer_that_its_escape_closed():
    with Driver(default="$$x$$") as driver:
        assert "$$" not in driver.send(Key("c-x v"), Wait(1)).screen().text
        screen = driver.send(Raw("\x1b"), GAP, Raw("[D"), "y").screen()
        assert screen.source == "$$x$y$"


def test_a_paste_whose_start_is_cut_is_still_one_paste():
    with Driver(host=hasty) as driver:
        driver.send(Raw("\x1b[20"), GAP, Raw("0~a\rb"), GAP, Raw("\rc\x1b[20"), GAP, Raw("1~d"))
        assert driver.screen().source == "a\nb\ncd"
