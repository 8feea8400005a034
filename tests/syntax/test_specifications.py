"""With the literal rules off, we parse the CommonMark and GFM examples as their HTML says."""

import html
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import corpus
from markdown_it import rules_block
from rule_switch import using
from spec_departures import DEPARTURES, name_of

from richinput.syntax import dialect, emphasis
from richinput.syntax.html import text, to_html


class Parts:
    def math(self, tex, display):
        return "<math></math>"

    def fence(self, language, code, closed):
        return f"<pre><code>{text(code)}</code></pre>"

    def image(self, reference, description, title):
        return f'<img src="{text(reference)}" title="{text(title)}">'

    def paragraph(self, source):
        return None


class Structure(HTMLParser):
    """The elements, their targets and their text. Blanks count only in code, and breaks never."""

    def __init__(self, page):
        super().__init__()
        self.events, self.words, self.in_code = [], "", False
        self.feed(page)
        self.close()
        self.add("end")

    def add(self, *event):
        if words := self.words if self.in_code else "".join(self.words.split()):
            self.events.append(words)
        self.events.append(event)
        self.words = ""

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag not in ("br", "thead", "tbody"):
            target = unquote(found.get("href") or found.get("src") or "")
            side = (
                (found.get("align") or found.get("class") or "left") if tag in ("th", "td") else ""
            )
            is_ticked = "checked" in found
            self.add(tag.replace("del", "s"), target, found.get("title") or "", side, is_ticked)
        self.in_code |= tag == "pre"

    def handle_endtag(self, tag):
        if tag not in ("br", "thead", "tbody", "hr", "img", "input"):
            self.add("/", tag.replace("del", "s"))
        self.in_code &= tag != "pre"

    def handle_data(self, data):
        self.words += data


def our_structure(markdown):
    """We show raw HTML as its source, so that is made raw again."""

    def raw(found):
        return html.unescape(found[2]) + ("\n" if found[1] == "pre" else "")

    page = to_html(markdown, Parts())
    source = re.compile(r'<(pre|code) class="source">(.*?)</\1>', re.DOTALL)
    return Structure(source.sub(raw, page)).events


def differing():
    with using([]):
        return {
            name_of(example)
            for example in corpus.records("commonmark.json") + corpus.records("gfm_ext.json")
            if our_structure(example["markdown"]) != Structure(example["html"]).events
        }


def test_only_the_listed_examples_depart():
    assert differing() == {name for names in DEPARTURES.values() for name in names}


def test_a_broken_emphasis_rule_is_noticed(monkeypatch):
    before = differing()
    monkeypatch.setattr(emphasis, "_weight", lambda character: 2 * (not character.isspace()))
    assert len(differing() - before) > 10


def test_a_broken_list_rule_is_noticed(monkeypatch):
    before = differing()
    monkeypatch.setitem(dialect._BLOCK_RULES, "-", (rules_block.list_block,))
    assert len(differing() - before) > 5
