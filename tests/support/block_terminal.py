"""The terminal's side of the block protocol, which asserts the protocol's rules as it goes."""

import base64
import json
import re

FRAME = re.compile(r"\x1b\]9002;1;(\d+);(\d+);([01]);([A-Za-z0-9+/=]+)\x1b\\")


def frame(kind, body, **ids):
    data = json.dumps({"version": 1, "kind": kind, **ids, "body": body}).encode()
    return f"\x1b]9002;1;7;0;0;{base64.b64encode(data).decode()}\x1b\\"


class BlockTerminal:
    """A block is a list of (attributes, cells) lines, and a cell is (character, style)."""

    def __init__(self, types=("text/styled", "text/lines"), support="supported", context="opened"):
        self.types, self.support, self.context = list(types), support, context
        self.refuse = lambda message: False
        self.messages, self.blocks, self.sealed = [], {}, set()
        self._type, self._base, self._pieces = {}, {}, []

    @property
    def kinds(self):
        return [message["kind"] for message in self.messages]

    def text(self, block=None):
        chosen = self.blocks.values() if block is None else [self.blocks[block]]
        return "\n".join("".join(c for c, _ in cells) for lines in chosen for _, cells in lines)

    def feed(self, output):
        """Take a program's output, and return the replies."""
        replies = []
        for _, index, more, payload in FRAME.findall(output):
            assert int(index) == len(self._pieces)
            self._pieces.append(base64.b64decode(payload))
            if more == "1":
                assert len(self._pieces[-1]) == 3072
                continue
            data, self._pieces = b"".join(self._pieces), []
            assert len(data) <= 1_048_576
            self.messages.append(json.loads(data))
            replies.append(self._answer(self.messages[-1]))
        return [reply for reply in replies if reply]

    def _answer(self, message):
        kind, body = message["kind"], message["body"]
        ids = {key: value for key, value in message.items() if key.endswith("_id")}
        if kind == "capability.query":
            body = {"outcome": self.support, "optional_content_types": self.types}
            return self.support and frame("capability.response", body, **ids)
        assert self.support == "supported"
        if kind == "context.open":
            ids |= {"context_id": "ctx"} if self.context == "opened" else {}
            return self.context and frame("context.open.response", {"outcome": self.context}, **ids)
        assert ids["context_id"] == "ctx"
        if kind == "context.close":
            return frame("context.close.response", {"outcome": "closed"}, **ids)
        assert set(ids) == {"operation_id", "context_id"}
        if self.refuse(message):
            return frame("protocol.error", {"code": "resource_exhausted"}, **ids)
        self._operate(kind.removeprefix("block."), body["block_id"], body)
        self._base[body["block_id"]] = ids["operation_id"]
        return None

    def _operate(self, name, block, body):
        assert block not in self.sealed
        assert (block in self.blocks) == (name != "append")
        if name in ("append", "update"):
            self._type[block] = body["content"]["type"]
            assert self._type[block] in ["text/plain", *self.types]
            self.blocks[block] = self._read(block, body["content"]["data"])
        elif name != "seal":
            assert body["base_operation_id"] == self._base[block]
            if name == "replace_suffix":
                self._truncate(block, body["retain"])
            else:
                assert body["fragment"]
            self._continue(block, body.get("fragment", body.get("replacement")))
        if name == "seal" or body.get("lifecycle") == "sealed":
            self.sealed.add(block)

    def _truncate(self, block, retain):
        assert 0 <= retain < len(self.text(block))
        kept = []
        for attributes, cells in self.blocks[block]:
            kept.append((attributes, cells[:retain]))
            retain -= len(cells) + 1
            if retain < 0:
                break
        self.blocks[block] = kept

    def _continue(self, block, data):
        (attributes, cells), *further = self._read(block, data)
        last_attributes, last_cells = self.blocks[block][-1]
        assert not attributes
        assert not (cells and last_attributes.get("fill"))
        last_cells += cells
        self.blocks[block] += further

    def _read(self, block, data):
        if self._type[block] == "text/lines":
            lines = [
                ({k: v for k, v in d.items() if k != "spans"}, _cells(d["spans"])) for d in data
            ]
            for attributes, cells in lines:
                assert all(character not in "\r\n" for character, _ in cells)
                assert "fill" not in attributes or (len(attributes), len(cells)) == (1, 1)
            return lines
        lines = [({}, [])]
        for cell in _cells(data) if isinstance(data, list) else [(c, None) for c in data]:
            if cell[0] == "\n":
                lines.append(({}, []))
            else:
                lines[-1][1].append(cell)
        return lines


def _cells(spans):
    assert all(span["text"] for span in spans)
    return [(character, span.get("style")) for span in spans for character in span["text"]]
