import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from richinput.terminal.blocks_frames import FrameDecoder, encode_frames


def message(text):
    return {"version": 1, "kind": "test", "body": {"text": text}}


def frames(text, number=1):
    return [part + "\x1b\\" for part in encode_frames(message(text), number).split("\x1b\\")[:-1]]


def decode(sequences):
    return [found for found in map(FrameDecoder().feed, sequences) if found]


def raw(data, header="1;1;0;0"):
    return f"\x1b]9002;{header};{base64.b64encode(data).decode()}\x1b\\"


def test_a_long_message_is_cut_into_exact_pieces():
    parts = [frame[:-2].split(";") for frame in frames("茶" * 2500, 9)]
    assert [part[1:5] for part in parts] == [list(header) for header in ("1901", "1911", "1920")]
    assert [len(base64.b64decode(part[5])) for part in parts[:2]] == [3072, 3072]
    assert decode(frames("茶" * 2500)) == [message("茶" * 2500)]


def test_a_message_over_the_limit_is_neither_sent_nor_accepted():
    with pytest.raises(ValueError, match="1048576"):
        frames("x" * 1_048_576)
    spaces = [raw(b" " * 3072, f"1;1;{index};1") for index in range(342)]
    assert decode([*spaces, raw(b'{"version":1,"kind":"a","body":{}}', "1;1;342;0")]) == []


LONG = frames("x" * 7000)


@pytest.mark.parametrize(
    "bad",
    [
        [frames("a")[0][:-2] + "\a"],
        [LONG[0], LONG[2]],
        LONG[1:],
        [LONG[0], "\x1b]9002;junk\x1b\\", *LONG[1:]],
        [LONG[0], *frames("x" * 7000, 2)[1:]],
        [raw(b'{"version":1,', "1;1;0;1"), raw(b'"kind":"a","body":{}}', "1;1;1;0")],
        [raw(b'{"version":1,"kind":"a","body":{}}', "1;2147483648;0;0")],
        [raw(b'{"version":2,"kind":"a","body":{}}')],
        [raw(b'{"version":1,"kind":"a","body":[]}')],
        [raw(b"\xff")],
        [raw(b"[" * 3000)],
        ["\x1b]9002;1;1;0;0;a=b=c\x1b\\"],
    ],
)
def test_a_bad_frame_costs_its_own_message_only(bad):
    assert decode([*bad, *frames("next")]) == [message("next")]


@given(st.data())
def test_fuzz_damaged_frames_never_raise_or_spoil_the_next_message(data):
    sequences = frames(data.draw(st.text(max_size=4)) * data.draw(st.integers(0, 3000)))
    for _ in range(data.draw(st.integers(0, 3))):
        index = data.draw(st.integers(0, len(sequences) - 1))
        old = sequences[index]
        cut = data.draw(st.integers(0, 20) | st.integers(0, len(old)))
        damaged = old[:cut] + data.draw(st.text("019;=A\x1b\\\aé", max_size=3)) + old[cut + 1 :]
        sequences[index : index + 1] = data.draw(st.sampled_from([[damaged], [old, old], [""]]))
    decoded = decode([*sequences, *frames("next")])
    assert decoded[-1] == message("next")
    assert all(found["version"] == 1 for found in decoded)
