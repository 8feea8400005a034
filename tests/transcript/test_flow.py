import random

import corpus
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from note_samples import NOTES, WELL_FORMED

import richinput
from richinput.lines.wrap import lay_out
from richinput.syntax import scanner
from richinput.transcript.entries import UserMessage
from richinput.transcript.flow import DrawContext, Flow


class Reader:
    """Draws a frame after every chunk."""

    def __init__(self, width=40):
        self.flow, self.context = Flow(richinput.Config()), DrawContext(width)
        self.settled, self.tail, self.done = [], [], False

    def add(self, *chunks):
        for chunk in chunks:
            self.flow.add(chunk)
            self.draw()
        return self

    def draw(self):
        settled, tail, self.done = self.flow.draw(self.context)
        self.settled += self.rows(settled)
        self.tail = self.rows(tail)

    def rows(self, lines):
        rows = lay_out(lines, self.context.width, self.context.metrics)
        return [row.text.rstrip(" ") for row in rows]

    def finish(self):
        self.flow.finish()
        while not self.done:
            self.draw()
        assert self.tail == []
        return "\n".join(self.settled)


def cut(text, generator, longest):
    while text:
        size = generator.randint(1, longest)
        yield text[:size]
        text = text[size:]


PIECES = [
    *["\n", "\n", "\n\n", "\r\n", "\r", "word ", "名前", "\t", "  ", "    ", "**", "`", "$", "\\"],
    *["- ", "1. ", "> ", "# ", "---\n", "===\n", "k: v\n", "<div>\n", "<!--", "![a](b.png)"],
    *["```", "```\n", "```py\n", "~~~\n", "```math\n", "```mermaid\n", '"""', "- ```\n", "> ```\n"],
    *["$$", "$$\n", "\\frac{a}{b}", "a | b\n", "-|-\n", "x\n" * 15, "  y\n" * 15, "> z\n" * 15],
    *["```md\n", "```\n", "So $$\n", "[^1]: ", "> [!tip] ", "==", "|a|b|\n|-|\n", "<br>", "# c\n"],
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=16), st.integers(0, 99), st.integers(8, 40))
def test_fuzz_any_chunking_gives_the_one_shot_rows(pieces, seed, width):
    text = "".join(pieces)
    reader = Reader(width).add(*cut(text, random.Random(seed), 1 + seed % 12))
    assert reader.finish() == richinput.render(text, width).plain


@pytest.mark.parametrize("name", [name for name in corpus.document_names() if "readme" not in name])
def test_real_documents_give_the_one_shot_rows(name):
    text = corpus.document(name)[:6000]
    reader = Reader(60).add(*cut(text, random.Random(1), 200))
    assert reader.finish() == richinput.render(text, 60).plain


@pytest.mark.parametrize("text", [source for source, _ in NOTES + WELL_FORMED])
def test_notes_and_loose_blocks_give_the_one_shot_rows_a_character_at_a_time(text):
    text += "\n```py\nx"  # Its first three characters look like a closer.
    assert Reader().add(*text).finish() == richinput.render(text, 40).plain


def test_a_users_command_is_shown_as_source():
    def shown(text):
        lines = UserMessage(richinput.Config(), text).draw(DrawContext(40)).settled
        return Reader().rows(lines)

    assert shown("!rm *a* b\n*c*") == ["▌ !rm *a* b", "▌ *c*"]
    assert shown("/add *a* b\n*c*") == ["▌ /add *a* b", "▌ c"]


def test_a_fence_settles_line_by_line():
    reader = Reader().add("```py\n")
    for number in range(40):
        reader.add("x = ", f"{number}")
        assert reader.tail[0] == f"x = {number}"
        assert reader.add("\n").settled[-1] == f"x = {number}"


def test_a_fence_in_a_list_item_does_too():
    assert Reader().add("1. Run:\n   ```\n   a\n   b").settled[-1] == "   │ a"


def test_a_list_settles_item_by_item():
    reader = Reader().add("- a\n", "- b\n", "- c\n", "- d")
    assert reader.settled[0] == "• a"
    assert reader.tail[-1] == "• d"


def test_a_paragraph_settles_at_the_blank_line():
    reader = Reader().add("Some *text*\n")
    assert (reader.settled, reader.tail) == ([], ["Some text"])
    assert reader.add("\n").settled == ["Some text"]


def test_a_formula_renders_as_soon_as_it_closes():
    reader = Reader().add("so $x^2")
    assert reader.tail == ["so $x^2"]
    assert reader.add("$").tail == ["so x²"]


def test_a_table_whose_last_row_is_its_widest_is_aligned():
    reader = Reader().add("|a|b|\n|-|-|\n", *["|1|2|\n"] * 30)
    assert reader.settled == []
    rows = reader.add("|the widest|row|\n").finish().split("\n")
    assert len({len(row) for row in rows}) == 1
    assert "the widest" in rows[-2]


def test_a_reference_resolves_if_its_definition_has_arrived():
    assert "a (http://b)" in Reader().add("[a]: http://b\n\n", "x\n\n", "[a]").finish()
    text = "[a]\n\n" + "filler\n\n" * 1500 + "[a]: http://b\n"
    assert Reader().add(text).finish().startswith("a (http://b)")


def test_a_line_too_long_to_parse_shows_its_end_and_loses_nothing():
    chunks = ["before\n\n", *(f"w{number} " * 300 for number in range(30))]
    reader = Reader().add(*chunks)
    assert "w29" in reader.tail[-2]
    assert len(reader.tail) < 300
    assert reader.add("\nafter").finish() == richinput.render("".join(chunks) + "\nafter", 40).plain


def test_a_fault_in_the_renderer_costs_one_chunk_its_preview(inject_fault):
    inject_fault("richinput.transcript.flow.chunk_items", lambda chunk, _: "a" in chunk.source)
    assert Reader().add("*a*\n\n*b*").finish() == "*a*\n\nb"


def test_a_huge_chunk_is_spread_over_frames():
    reader = Reader().add("A line of some length, to fill the frames.\n\n" * 1000)
    assert reader.flow.behind
    assert len(reader.settled) < 1000


@pytest.mark.parametrize(
    ("opening", "line"), [("```\n", "code\n"), ("", "prose\n"), ("", "- item\n"), ("", "a b " * 99)]
)
def test_the_work_for_a_chunk_does_not_grow_with_the_answer(monkeypatch, opening, line):
    parsed = []
    real = scanner.BlockReader
    monkeypatch.setattr(
        scanner,
        "BlockReader",
        lambda lines, **options: parsed.append(len("".join(lines))) or real(lines, **options),
    )

    def cost(lines):
        reader = Reader().add(opening + line * lines)
        while reader.flow.behind:
            reader.draw()
        parsed.clear()
        reader.add(*[line] * 16)
        return sum(parsed)

    assert cost(960) <= cost(96)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=10), st.integers(0, 99))
def test_an_ending_is_that_of_the_text_so_far_and_changes_nothing(pieces, seed):
    reader, text = Reader(), ""
    for chunk in cut("".join(pieces), random.Random(seed), 30):
        text += chunk
        ending = reader.rows(reader.add(chunk).flow.ending(reader.context))
        assert "\n".join(reader.settled + ending) == richinput.render(text, 40).plain
    assert reader.finish() == richinput.render(text, 40).plain
