"""Keys and replies, mixed and cut anywhere, come apart again."""

from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit import PromptSession
from prompt_toolkit.application.current import set_app
from prompt_toolkit.output import DummyOutput
from pyghostty import ffi, lib

from richinput.terminal.capabilities import Capabilities
from richinput.terminal.keyboard import ALT, CONTROL, SHIFT, Chord, decode_key
from richinput.terminal.splitter import EscapeSequence, ReplySplitter
from richinput.testing.wires import ScriptedInput
from richinput.ui.tty.chords import key_presses
from richinput.ui.tty.link import TerminalLink

payloads = st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=20)
numbers = st.integers(0, 3000)
replies = st.one_of(
    st.builds("\x1b]{};{}{}".format, numbers, payloads, st.sampled_from(["\x07", "\x1b\\"])),
    st.builds("\x1bP>|{}\x1b\\".format, payloads),
    st.builds("\x1b_Gi={};{}\x1b\\".format, numbers, payloads),
    st.builds("\x1b[?{};{}{}".format, numbers, numbers, st.sampled_from(["c", "$y", "u"])),
    st.builds("\x1b[6;{};{}t".format, numbers, numbers),
)
KEYS = {
    "\r": ["c-m"],
    "\x1b[A": ["up"],
    "\x1b[1;3D": ["escape", "left"],
    "\x1bb": ["escape", "b"],
    "\x1b[27u": ["escape"],
    "\x1b[97;5u": ["c-a"],
    "\x1b[13;2u": ["<ignore>", "c-m"],
    "\x1b[27;2;13~": ["<ignore>", "c-m"],
    "\x1b[200~\x1b]11;x\x07\x1b[201~": ["<bracketed-paste>"],
} | {character: [character] for character in "a[]P_\\;1u名"}
noise = st.lists(
    st.sampled_from([*"\x1b\x1b\x1b[]P_G>|=;:?$019999u~t\\\x07\x03\r\ud800", "\x1b[", "rgb:f/"])
).map("".join)


class IdleLoop:
    def call_soon_threadsafe(self, callback):
        pass


APP = PromptSession(input=ScriptedInput(IdleLoop()), output=DummyOutput()).app


@set_app(APP)
def read(pieces):
    APP.input = wire = ScriptedInput(IdleLoop())
    link, seen, keys = TerminalLink.of(APP), [], []
    stop = link.subscribe(seen.append)
    for piece in pieces:
        wire.send(piece)
        keys += link.input.read_keys()
    keys += link.input.flush_keys()
    stop()
    link.remove_if_unused()
    return [getattr(press.key, "value", press.key) for press in keys], seen


def cut(text, data):
    places = sorted(data.draw(st.sets(st.integers(0, len(text)))))
    return [text[a:b] for a, b in zip([0, *places], [*places, len(text)], strict=True)]


@given(st.lists(replies | st.sampled_from(sorted(KEYS))), st.data())
def test_keys_keep_their_order_and_each_reply_arrives_once(items, data):
    keys, seen = read(cut("".join(items), data))
    assert keys == [key for item in items for key in KEYS.get(item, [])]
    assert seen == [item for item in items if item not in KEYS]


@given(noise, st.data())
def test_any_input_is_read_alike_however_it_is_cut_and_control_c_gets_through(text, data):
    text += "\x03"
    keys, seen = read(cut(text, data))
    assert (keys, seen) == read([text])
    assert keys[-1] == "c-c"


@given(st.lists(st.integers(0, 2_000_000).map(str) | st.sampled_from(";;:"), max_size=7))
def test_any_key_sequence_gives_keys_that_are_safe_to_insert(parts):
    for final in "u~A":
        sequence = f"\x1b[{''.join(parts)}{final}"
        assert Capabilities().with_reply(sequence) == Capabilities()
        decoded = decode_key(sequence) or ""
        if isinstance(decoded, Chord):
            decoded = [press.key for press in key_presses(decoded) if len(press.key) == 1]
        assert not {category(character) for character in decoded} & {"Cc", "Co", "Cs"}


def test_a_reply_cut_short_does_not_take_the_next_one_with_it():
    splitter = ReplySplitter()
    items = [item for c in "\x1b]11;rg\x1b[?0ua" for item in splitter.feed(c, c)]
    assert [item.text if isinstance(item, EscapeSequence) else item for item in items] == [
        "\x1b[?0u",
        "a",
    ]


def ghostty_sends(key, text, unshifted, modifiers, flags):
    encoder, event = ffi.new("GhosttyKeyEncoder*"), ffi.new("GhosttyKeyEvent*")
    lib.ghostty_key_encoder_new(ffi.NULL, encoder)
    lib.ghostty_key_event_new(ffi.NULL, event)
    option = lib.GHOSTTY_KEY_ENCODER_OPT_KITTY_FLAGS
    lib.ghostty_key_encoder_setopt(encoder[0], option, ffi.new("uint8_t*", flags))
    lib.ghostty_key_event_set_action(event[0], lib.GHOSTTY_KEY_ACTION_PRESS)
    lib.ghostty_key_event_set_key(event[0], getattr(lib, f"GHOSTTY_KEY_{key}"))
    bits = {"s": 1, "c": 2, "a": 4, "n": 32}
    lib.ghostty_key_event_set_mods(event[0], sum(bits[letter] for letter in modifiers))
    utf8 = ffi.new("char[]", text.encode())
    lib.ghostty_key_event_set_utf8(event[0], utf8, len(text.encode()))
    lib.ghostty_key_event_set_unshifted_codepoint(event[0], ord(unshifted or "\0"))
    out, length = ffi.new("char[64]"), ffi.new("size_t*")
    lib.ghostty_key_encoder_encode(encoder[0], event[0], out, 64, length)
    lib.ghostty_key_event_free(event[0])
    lib.ghostty_key_encoder_free(encoder[0])
    return ffi.buffer(out, length[0])[:].decode()


@pytest.mark.parametrize("flags", [1, 5])
@pytest.mark.parametrize(
    ("key", "text", "unshifted", "modifiers", "expected"),
    [
        ("ESCAPE", "", "", "", "escape"),
        ("C", "c", "c", "c", "c-c"),
        ("C", "c", "c", "cn", "c-c"),
        ("B", "b", "b", "a", "escape b"),
        ("PERIOD", ">", ".", "as", "escape >"),
        ("MINUS", "_", "-", "cs", "c-_"),
        ("SLASH", "/", "/", "c", "c-_"),
        ("SPACE", " ", " ", "c", "c-@"),
        ("BRACKET_LEFT", "[", "[", "c", "escape"),
        ("BACKSPACE", "", "", "a", "escape c-h"),
        ("BACKSPACE", "", "", "s", "c-h"),
        ("TAB", "", "", "s", "s-tab"),
        ("ENTER", "", "", "a", "escape c-m"),
        ("NUMPAD_ENTER", "", "", "", "c-m"),
        ("NUMPAD_LEFT", "", "", "", "left"),
        ("ARROW_UP", "", "", "n", "up"),
        ("ARROW_LEFT", "", "", "cn", "c-left"),
        ("DELETE", "", "", "n", "delete"),
        ("F1", "", "", "", "f1"),
        ("F2", "", "", "", "f2"),
        ("F3", "", "", "", "f3"),
        ("F4", "", "", "", "f4"),
    ],
)
def test_what_ghosttys_encoder_sends_under_the_flag_reads_as_before(
    flags, key, text, unshifted, modifiers, expected
):
    keys, seen = read([ghostty_sends(key, text, unshifted, modifiers, flags)])
    assert ([key for key in keys if key != "<ignore>"], seen) == (expected.split(), [])


def test_control_c_works_on_a_cyrillic_layout():
    assert read([ghostty_sends("C", "с", "с", "c", 5)])[0] == ["c-c"]


@pytest.mark.parametrize(
    ("sequence", "expected"),
    [
        ("1092;5u", "c-a"),  # Russian, from a terminal that gives no base key.
        ("1110;5u", "c-s"),  # Ukrainian.
        ("27;5;1089~", "c-c"),
        ("27;6;1057~", "c-c"),
        ("1080::98;3u", "escape b"),
        ("1080;3u", "escape b"),
        ("39::119;5u", "c-w"),  # Hebrew has an apostrophe in W's place.
        ("59::113;5u", "c-q"),  # Greek has a semicolon in Q's.
        ("1513::97;5u", "c-a"),
        ("44::109;5u", ""),  # French has a comma in M's place, and it must not submit.
        ("1513;5u", ""),
        ("1513;3u", "escape ש"),
        ("233;5u", ""),
        ("233;7u", ""),
        ("233;3u", "escape é"),
        ("1103;3u", "escape z"),
        ("49;5u", ""),
        ("97;9u", ""),
        ("223::115;;223u", "ß"),
        ("0;;101:769u", "e \u0301"),
        ("97:65;2;65u", "A"),
        ("97;5;97u", "c-a"),
        ("97;1:3;97u", ""),
        ("0;;27u", ""),
    ],
)
def test_a_key_of_any_layout_is_its_shortcut_or_its_text_or_nothing(sequence, expected):
    keys, _ = read([f"\x1b[{sequence}"])
    assert [key for key in keys if key != "<ignore>"] == expected.split()


def test_names_ignore_case_and_the_order_of_modifiers():
    assert Chord.parse("A-C-I") == Chord.parse("c-a-i") == Chord("i", CONTROL | ALT)
    assert Chord.parse("S-Enter") == Chord("enter", SHIFT)
