import subprocess
import sys
from dataclasses import astuple

import markdown_soup
import pytest
from hypothesis import given

from richinput import render
from richinput.syntax.blocks import BlockReader, parse_block
from richinput.syntax.scanner import chunks

SECTION = "# Title\n\nSome *text*\non two lines.\n\n- a\n  - b\n- c\n\n> q\n\n```py\nx = 1\n```\n\n"
TABLE = "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 30 + "\n"


@pytest.fixture
def work(monkeypatch):
    """The lines that were made ready for the parser, and those that it read into leaves."""
    counts = {"prepared": 0, "parsed": 0}
    prepare, read = BlockReader.__init__, BlockReader.read

    def counting_prepare(self, lines, **options):
        counts["prepared"] += len(lines)
        prepare(self, lines, **options)

    def counting_read(self, *lines):
        parsed = read(self, *lines)
        counts["parsed"] += sum(len(leaf.lines) for leaf in parsed.leaves if leaf.kind != "blank")
        return parsed

    monkeypatch.setattr(BlockReader, "__init__", counting_prepare)
    monkeypatch.setattr(BlockReader, "read", counting_read)
    return counts


def test_rendering_a_document_parses_each_line_once(work):
    source = (SECTION + TABLE) * 20
    assert render(source).plain.count("x = 1") == 20
    lines = source.splitlines()
    assert work == {"prepared": len(lines), "parsed": len([line for line in lines if line])}


@pytest.mark.parametrize(
    ("opener", "line"), [("```\n", "code\n"), ("", "> quote\n"), ("", "prose\n"), ("", "pay $$\n")]
)
def test_a_long_block_costs_only_a_few_more_lines_at_each_cut(work, opener, line):
    assert render(opener + line * 400).plain.count(line.strip("> \n")) == 400
    assert 400 <= work["parsed"] <= 400 * 1.5


def test_chunks_are_the_same_across_the_seams_of_a_long_document():
    alone = list(chunks(SECTION + TABLE))
    assert list(chunks((SECTION + TABLE) * 100)) == alone * 100


@given(markdown_soup.randoms)
def test_the_kept_leaves_follow_from_the_chunk_alone(random):
    """Layouts are cached by chunk, so nothing after a chunk may change what it holds."""

    def described(leaves):
        return [
            (leaf.kind, leaf.own_lines, leaf.closed, [*map(astuple, leaf.containers)])
            for leaf in leaves
            if leaf.end_line > 0
        ]

    for chunk in chunks(markdown_soup.document(random)):
        # Alone, code drops its last blank lines, and a loose fence has no closer in sight.
        if chunk.leaves and chunk.cut_leaf != "code" and not chunk.leaves[-1].loose_from:
            alone = parse_block(chunk.source, chunk.prologue, at_start=chunk.kind == "front_matter")
            kept, expected = described(chunk.leaves), described(alone.leaves)
            assert kept[: len(expected)] == expected, chunk
            # A directive that goes on also keeps the blank lines that end this piece of it.
            left = (
                chunk.source.count("\n") - alone.leaves[-1].end_line if chunk.next_prologue else 0
            )
            assert [kind for kind, *_ in kept[len(expected) :]] == ["blank"] * left, chunk


def test_render_does_not_import_prompt_toolkit():
    program = (
        "import sys, richinput\n"
        f"assert 'x²' in richinput.render({SECTION + TABLE + '$x^2$ ![a](b.png)'!r}).ansi\n"
        "sys.exit('prompt_toolkit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
