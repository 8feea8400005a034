import re
from dataclasses import astuple
from unittest.mock import patch

import markdown_soup
import pytest
from hypothesis import given

from richinput.syntax import blocks
from richinput.syntax.chunk import references_in
from richinput.syntax.dialect import make_parser
from richinput.syntax.index import BlockIndex
from richinput.syntax.scanner import chunks, next_chunk
from richinput.text.changes import find_change

EVERYTHING = 10**9


@given(markdown_soup.randoms)
def test_incremental_index_equals_a_full_parse(random):
    """After any edits, parsed partly or not at all in between, the index equals a full parse."""
    index = BlockIndex(markdown_soup.document(random))
    for _ in range(12):
        text, caret = markdown_soup.edit(random, index.text)
        index.update(text, find_change(index.text, text, caret))
        index.extend(random.randint(0, len(text)), random.choice([0, 3, EVERYTHING]))
        whole = list(chunks(text))
        assert index.chunks == whole[: len(index.chunks)], text
        if index.is_complete:
            assert index.references == references_in(whole), text
    index.extend(EVERYTHING, EVERYTHING)
    assert index.chunks == whole
    assert "".join(chunk.source for chunk in whole) == text


@given(markdown_soup.randoms)
def test_cutting_changes_no_line(random):
    """Each line has the same kind and depth in its chunk as in one parse of the whole text."""
    text = markdown_soup.document(random).replace("\r", "")
    expected, depth = {}, 0
    parser = make_parser()
    for token in parser.block.parse(text + "\n", parser, {}, []):
        if token.type.startswith(
            ("blockquote", "list_item", "footnote", "directive_open", "directive_close")
        ):
            depth += token.nesting
        elif token.map and token.type != "inline" and "list" not in token.type:
            kind = token.type.removesuffix("_open").removesuffix("_block")
            expected |= dict.fromkeys(range(*token.map), (kind, depth))
    lines, first = text.split("\n"), 0
    # An underline makes a heading of only the last piece of a long paragraph.
    alike = {"heading": "paragraph", "rule": "hr", "directive_title": "paragraph"}
    alike |= {"options": "directive_options", "closer": "directive_end", "source": "source_line"}
    for chunk in chunks(text):
        for leaf in chunk.leaves:
            for number in range(first + max(0, leaf.first_line), first + leaf.end_line):
                if lines[number].strip("> \t") and number in expected:
                    kind, depth = expected.pop(number)
                    found = (alike.get(leaf.kind, leaf.kind), len(leaf.containers))
                    assert found == (alike.get(kind, kind), depth), (number, text)
            for part in leaf.own_lines:
                source = chunk.source[part.offset : part.end]
                assert source == part.text, text
        first += chunk.source.count("\n")
    assert not [
        number for number in expected if number < len(lines) and lines[number].strip("> \t")
    ]


@given(markdown_soup.randoms)
def test_the_short_cut_for_plain_prose_finds_what_the_parser_does(random):
    prose = [
        "Some words",
        "*a",
        "**b** c",
        "***d",
        "名前\u3000",
        "a a ",
        "é\t",
        "a | b",
        "a\rb\r",
        " ",
    ]
    lines = [
        random.choice([*prose, markdown_soup.line(random)]) for _ in range(random.randint(1, 5))
    ]
    source, prologue = "\n".join(lines) + random.choice(["", "\n"]), random.choice(["", "x\n"])

    def parse():
        leaves, reads = blocks.parse_block(source, prologue, at_start=True)
        return [astuple(leaf) for leaf in leaves], reads

    with patch.object(blocks, "_PLAIN_PARAGRAPH", re.compile("(?!)")):
        expected = parse()
    assert parse() == expected


def test_plain_prose_does_not_reach_the_block_parser():
    with patch.object(blocks, "read_block", side_effect=AssertionError):
        found = list(chunks("A line of **prose**.\n" * 40))
        assert [leaf.kind for chunk in found for leaf in chunk.leaves] == ["paragraph"] * 3


def test_an_open_title_reaches_back_to_its_definition():
    text = '[r]: /u\n"title\n' + "more\n" * 12
    index = BlockIndex(text)
    index.extend(EVERYTHING, EVERYTHING)
    index.update(text + '"', find_change(text, text + '"'))
    index.extend(EVERYTHING, EVERYTHING)
    assert index.references["R"].title.startswith("title\nmore")


@pytest.mark.parametrize(
    "text",
    [
        "```\n" + "code\n" * 5000,
        "a|b\n-|-\n" + "1|2\n" * 5000,
        "- item\n" * 5000,
        "> quote\n" * 5000,
        "- one item\n" + "  - child\n" * 5000,
    ],
    ids=["fence", "table", "list", "quote", "item"],
)
def test_an_edit_in_a_long_block_parses_a_few_pieces(text):
    index = BlockIndex(text)
    index.extend(EVERYTHING, EVERYTHING)
    before = index.chunks_parsed
    middle = text.index("\n", len(text) // 2)
    edited = text[:middle] + "x" + text[middle:]
    index.update(edited, find_change(text, edited))
    index.extend(EVERYTHING, EVERYTHING)
    assert index.chunks_parsed - before <= 3
    assert max(chunk.source.count("\n") for chunk in index.chunks) <= 66


def test_a_finished_paragraph_is_final_at_its_blank_line():
    assert next_chunk("text\n\nmo", 0, "").reach == 6
    assert next_chunk("text\nmo", 0, "").reach > 7
