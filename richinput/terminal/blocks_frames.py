"""The block protocol's framing: JSON messages in OSC 9002 sequences."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Any

from richinput.text.patterns import lazy_module, lazy_pattern

if TYPE_CHECKING:
    import json
else:  # Few terminals speak this protocol.
    json = lazy_module("json")

Message = dict[str, Any]

FRAME_START = "\x1b]9002;"
MAX_MESSAGE = 1_048_576
_PIECE = 3_072
_MAX_ID = 2_147_483_647
_FRAME = lazy_pattern(
    r"\x1b\]9002;1;([1-9][0-9]{0,9});(0|[1-9][0-9]{0,2});([01]);([A-Za-z0-9+/=]{4,4096})\x1b\\"
)


def encode_frames(message: Message, number: int) -> str:
    """The frames of a sender's `number`th message, counting from 1."""
    data = json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode()
    if len(data) > MAX_MESSAGE:
        raise ValueError(f"a block protocol message holds at most {MAX_MESSAGE} bytes")
    frame_id = (number - 1) % _MAX_ID + 1
    return "".join(
        f"{FRAME_START}1;{frame_id};{index};{int(start + _PIECE < len(data))};"
        f"{base64.b64encode(data[start : start + _PIECE]).decode()}\x1b\\"
        for index, start in enumerate(range(0, len(data), _PIECE))
    )


class FrameDecoder:
    """Joins frames into messages. A bad frame discards the message that it is part of."""

    def __init__(self) -> None:
        self._id = 0
        self._pieces: list[bytes] = []

    def feed(self, sequence: str) -> Message | None:
        """Take one whole escape sequence, and return the message that it completes, if any."""
        pieces, self._pieces = self._pieces, []
        frame = _FRAME.fullmatch(sequence)
        if frame is None:
            return None
        frame_id, index, more = int(frame[1]), int(frame[2]), frame[3] == "1"
        if index == 0:
            self._id, pieces = frame_id, []
        try:
            piece = base64.b64decode(frame[4], validate=True)
        except ValueError:
            return None
        in_order = frame_id == self._id <= _MAX_ID and index == len(pieces)
        if not in_order or not piece or index * _PIECE + len(piece) > MAX_MESSAGE:
            return None
        pieces.append(piece)
        if not more:
            return _parse(b"".join(pieces))
        if len(piece) == _PIECE:
            self._pieces = pieces
        return None


def _parse(data: bytes) -> Message | None:
    try:
        message = json.loads(data.decode())
    except (ValueError, RecursionError):
        return None
    if not isinstance(message, dict) or type(message.get("version")) is not int:
        return None
    shaped = isinstance(message.get("kind"), str) and isinstance(message.get("body"), dict)
    return message if shaped and message["version"] == 1 else None
