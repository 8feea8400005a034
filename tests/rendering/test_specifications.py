"""The CommonMark and GFM examples, and real documents, keep their text and fit their width."""

import html
import re

import corpus
import markdown_soup
import pytest
from hypothesis import given
from spec_departures import departs
from wcwidth import wcswidth

from richinput import Config, render
from richinput.lines.wrap import lay_out
from richinput.rendering.chunks import chunk_items
from richinput.rendering.options import Options
from richinput.syntax.scanner import chunks
from richinput.text.metrics import UNICODE_METRICS

NO_MATH = Config(math=False)


def rows_without_a_net(source, width, **options):
    """As `render`, except that a fault is raised and not hidden as source."""
    items = [item for chunk in chunks(source) for item in chunk_items(chunk, Options(**options))]
    return lay_out(items, width, UNICODE_METRICS)


def is_in_order(wanted, shown):
    remaining = iter(shown)
    return all(character in remaining for character in wanted)


@pytest.mark.parametrize("name", ["commonmark.json", "gfm_ext.json"])
def test_examples_keep_their_visible_text(name):
    lost = []
    for example in corpus.records(name):
        rows_without_a_net(example["markdown"], 80)
        shown = render(example["markdown"], 400).plain
        text = re.sub(r"<!--.*?-->|<[^<>]*>", "", example["html"], flags=re.DOTALL)
        wanted = "".join(html.unescape(text).split())
        if not is_in_order(wanted, shown) and not departs(example):
            lost.append(example["markdown"])
    assert lost == []


@pytest.mark.parametrize("width", [80, 40, 13])
@pytest.mark.parametrize("name", corpus.document_names())
def test_documents_fit_and_lose_no_letter(name, width):
    source = corpus.document(name)
    rows = [row.text for row in rows_without_a_net(source, width, config=NO_MATH)]
    assert max(map(wcswidth, rows)) <= width
    shown = "".join(rows).lower()
    wanted = re.sub(r"<br ?/?>|</?kbd>|<(su[bp])>.*?</\1>", "", source)
    wanted = re.sub(r"&#?\w+;|\[[xX]\]|\]\[[^]]*\]|\[(\S+)\]\(\1\)", "", wanted).lower()
    assert [c for c in set(wanted) if c.isalnum() and shown.count(c) < wanted.count(c)] == []


@given(markdown_soup.randoms)
def test_no_row_is_too_wide_or_holds_a_control(random):
    source, width = markdown_soup.document(random), random.choice([1, 2, 3, 7, 20, 50])
    for row in rows_without_a_net(source, width):
        assert UNICODE_METRICS.width(row.text) <= width, source
        assert row.text.replace("\u200d", "").isprintable(), source
