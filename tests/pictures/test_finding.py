import random

import pytest

from richinput.config import Config
from richinput.pictures.finding import pictures_in, pictures_of
from richinput.rendering.chunks import document_rows
from richinput.rendering.options import Options
from richinput.syntax.chunk import references_in
from richinput.syntax.scanner import chunks
from richinput.text.metrics import Metrics

PIECES = [
    *("$a$", "$\\nope$", "$\\R$", "\\(b\\)", "$$c$$", "$$d$$.", "$$e$$ and $f$", "$$\ng\n$$"),
    *("![i](i.png)", "![r][ref]", "![u](https://example.org/u.png)", "j.png", "`k.png`", "words"),
    *("see /p.png", "`at /q.png`", "[/s.png](/t.png)", "**'/u v.png'** too"),
    *("```mermaid\nflowchart LR\n```", "```math\nh\n```", "```\n$m$\n```", "[ref]: r.png"),
    "| $n$ | ![t](t.png) |\n|-|-|\n| $o$ | t.png |",
]
STARTS = ["", "", "", "> ", "- ", "- [ ] ", "# ", "    "]


def found_in(text, config):
    parsed = list(chunks(text))
    return [f for chunk in parsed for f in pictures_of(chunk, references_in(parsed), config)]


@pytest.mark.parametrize("config", [Config(macros={"R": "\\mathbb{R}"}), Config(math=False)])
def test_the_syntax_names_exactly_the_pictures_that_the_renderer_asks_for(config):
    chance, kinds = random.Random(1), set()
    for _ in range(150):
        text = "".join(
            chance.choice(STARTS) + chance.choice(PIECES) + chance.choice([" ", "\n", "\n\n"])
            for _ in range(4)
        )
        asked = []
        list(document_rows(text, Options(config, pictures=asked.append), 80, Metrics()))
        found = {(each.kind, each.source) for each in found_in(text, config)}
        assert found == {(request.kind, request.source) for request in asked}, text
        kinds |= {kind for kind, _ in found}
    assert len(kinds) == (4 if config.math else 2)


def test_each_picture_has_the_range_of_its_source():
    text = "> first $a$,\n> then ![b](b.png)"
    assert [text[f.start : f.end] for f in found_in(text, Config())] == ["$a$", "![b](b.png)"]


def test_a_text_lists_inline_formulas_only_if_it_has_nothing_larger():
    assert [r.source for r in pictures_in("$a$ $b$ $a$", Config())] == ["a", "b"]
    assert [r.source for r in pictures_in("$a$\n\nb.png", Config())] == ["b.png"]
