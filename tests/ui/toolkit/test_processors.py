from prompt_toolkit.document import Document
from prompt_toolkit.layout import BufferControl
from prompt_toolkit.layout import processors as stock

from richinput.ui.toolkit.drawing import line_input, processors_of, unwrapped


def test_wrappers_give_up_what_they_would_run_in_order():
    first, off, second, third = (stock.BeforeInput(text) for text in "1x23")
    inner = [stock.ConditionalProcessor(off, False), stock.DynamicProcessor(lambda: second)]
    wrapped = [
        stock.ConditionalProcessor(stock.merge_processors([first, *inner]), True),
        stock.DynamicProcessor(lambda: None),
        third,
    ]
    assert list(unwrapped(wrapped)) == [first, second, third]


def test_a_controls_default_processors_come_first_unless_it_declines_them():
    own = stock.PasswordProcessor()
    *defaults, last = processors_of(BufferControl(input_processors=[own]))
    assert last is own and stock.HighlightSelectionProcessor in map(type, defaults)
    assert not list(processors_of(BufferControl(include_default_input_processors=False)))


def test_merged_processors_run_on_a_line_input():
    given = line_input(BufferControl(), Document("ab\ncd"), 0, [("", "ab")], (80, 1))
    merged = stock.merge_processors([stock.PasswordProcessor(), stock.BeforeInput("> ")])
    result = merged.apply_transformation(given)
    assert "".join(text for _, text in result.fragments) == "> **"
    assert (result.source_to_display(1), given.get_line(1)) == (3, [("", "cd")])
