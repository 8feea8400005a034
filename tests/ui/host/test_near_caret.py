import pytest
from prompt_toolkit.layout import processors

from richinput.testing import Driver, Key


@pytest.mark.parametrize(("caret", "keys"), [(50_000, Key("s-left", 2)), (100_001, Key("s-up"))])
def test_only_what_is_near_the_caret_of_a_long_line_is_highlighted(monkeypatch, caret, keys):
    lengths, stock = [], processors.explode_text_fragments

    def explode(fragments):
        lengths.append(sum(len(fragment[1]) for fragment in fragments))
        return stock(fragments)

    monkeypatch.setattr(processors, "explode_text_fragments", explode)
    monkeypatch.setattr("richinput.ui.host.processors._REACH", 2000)
    with Driver(default="ab " * 33_333 + "c\nd", caret=caret, rows=6) as driver:
        plain = driver.screen().style(*driver.screen().cursor)
        screen = driver.send(keys).screen()
        assert screen.style(*screen.cursor) != plain
    assert 0 < max(lengths) <= 4000
