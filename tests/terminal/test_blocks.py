import pytest
from block_terminal import BlockTerminal, frame
from hypothesis import given
from hypothesis import strategies as st

from richinput.lines.model import Line, Span
from richinput.lines.operations import BlockWriter
from richinput.lines.theme import Theme
from richinput.terminal.blocks import BlockClient

TYPES = [(), ("text/styled",), ("text/lines", "text/styled")]


class Pair:
    def __init__(self, *arguments, **options):
        self.terminal, self.sent = BlockTerminal(*arguments, **options), []
        self.client = BlockClient(self.sent.append)
        self.client.ask(now=0)
        self.exchange()

    def exchange(self):
        while self.sent:
            for reply in self.terminal.feed(self.sent.pop(0)):
                self.client.receive(reply)

    def show(self, writer, settled=(), tail=(), seal=False):
        for operation in writer.show(settled, tail, seal):
            self.client.apply(operation, Theme("dark"), 12)
        self.exchange()


def line(text, role=""):
    return Line((Span(text, role),))


@pytest.mark.parametrize(
    ("types", "chosen"), [*zip(TYPES, ["text/plain", "text/styled", "text/lines"], strict=True)]
)
def test_prefers_lines_to_styled_to_plain(types, chosen):
    pair = Pair(types)
    pair.show(BlockWriter(1), [line("a")], seal=True)
    assert pair.terminal.kinds == ["capability.query", "context.open", "block.append"]
    assert pair.terminal.messages[-1]["body"]["content"]["type"] == chosen


@pytest.mark.parametrize(
    "options", [{"support": "unsupported"}, {"support": "error"}, {"context": "error"}]
)
def test_a_refusal_turns_it_off(options):
    assert Pair(**options).client.state == "off"


def test_silence_means_no_and_a_late_yes_changes_nothing():
    pair = Pair(support=None)
    pair.client.expire(1.9)
    assert pair.client.state == "asking"
    pair.client.expire(2.0)
    pair.client.receive(frame("capability.response", {"outcome": "supported"}, request_id="1"))
    pair.exchange()
    assert (pair.client.state, pair.terminal.kinds) == ("off", ["capability.query"])


def test_a_reply_to_another_request_is_ignored():
    pair = Pair(support=None)
    pair.client.receive(frame("capability.response", {"outcome": "supported"}, request_id="x"))
    assert (pair.client.state, pair.sent) == ("asking", [])


def test_each_change_is_sent_as_its_smallest_edit():
    pair, writer = Pair(()), BlockWriter(1)
    for text in ["a", "ab", "ab", "ac", "x"]:
        pair.show(writer, tail=[line(text)])
    pair.show(writer, [line("x")], seal=True)
    names = ["append", "extend", "replace_suffix", "update", "seal"]
    assert pair.terminal.kinds[2:] == [f"block.{name}" for name in names]
    extend, replace = (message["body"] for message in pair.terminal.messages[3:5])
    assert (extend["fragment"], replace["retain"], replace["replacement"]) == ("b", 1, "c")


def test_lines_carry_their_layout_and_style_and_no_controls():
    pair = Pair()
    item = Line((Span("a\x1b", "strong fg:#010203"),), (Span("- ", "fg:4"),), (Span("  "),), "char")
    pair.show(BlockWriter(1), [item, Line((Span("─"),), wrap="fill")], seal=True)
    assert pair.terminal.messages[-1]["body"]["content"]["data"] == [
        {
            "spans": [
                {"text": "- ", "style": {"foreground": {"palette": 4}}},
                {"text": "a␛", "style": {"foreground": {"rgb": [1, 2, 3]}, "bold": True}},
            ],
            "wrap": "char",
            "continuation": [{"text": "  "}],
        },
        {"spans": [{"text": "─"}], "fill": True},
    ]


@pytest.mark.parametrize("lines", [[line("🍵" * 300_000)], [line("")] * 5000 + [line("end")]])
def test_content_too_big_for_a_message_takes_several(lines):
    pair = Pair()
    pair.show(BlockWriter(1), lines, seal=True)
    assert pair.terminal.text() == "\n".join(each.spans[0].text for each in lines)
    assert pair.terminal.kinds[-2:] == ["block.extend", "block.seal"]


def test_a_refused_operation_hands_back_what_the_terminal_lacks():
    pair, writer = Pair(), BlockWriter(1)
    pair.show(writer, [line("kept")])
    pair.terminal.refuse = lambda message: True
    pair.show(writer, [line("refused")], seal=True)
    assert (pair.client.state, pair.terminal.kinds[-1]) == ("off", "context.close")
    assert pair.client.take_unfinished()[1].take_settled() == [line("refused")]


spans = st.builds(Span, st.text("a🍵", max_size=2), st.sampled_from(["", "strong"]))
prefixes = st.sampled_from([(), (Span("> "),)])
any_line = st.builds(
    Line,
    st.lists(spans, max_size=2).map(tuple),
    prefixes,
    prefixes,
    st.sampled_from(["word", "char"]),
) | st.builds(Line, st.just((Span("─"),)), prefixes, wrap=st.just("fill"))
steps = st.tuples(st.lists(any_line, max_size=1), st.lists(any_line, max_size=2))


@given(st.sampled_from(TYPES), st.lists(steps, min_size=1, max_size=6))
def test_applying_the_edits_gives_the_new_lines(types, steps):
    pair, writer, so_far = Pair(types), BlockWriter(0), []
    for number, (settled, tail) in enumerate(steps, 1):
        so_far += settled
        pair.show(writer, settled, tail)
        pair.show(BlockWriter(number), so_far + tail, seal=True)
        assert pair.terminal.blocks["0"] == pair.terminal.blocks[str(number)]
