"""`richinput.Markdown` inside Rich and Textual."""

import asyncio
import io

import pytest

import richinput

SOURCE = (
    "# Title\n\nA **bold** claim [x] about $x^2$ that runs on for a while, \x1b[2J名前.\n\n- one"
)


def printed(renderable, width, **options):
    console = pytest.importorskip("rich.console").Console(
        file=io.StringIO(), width=width, **options
    )
    console.print(renderable)
    return console.file.getvalue().splitlines()


def rows(width):
    return richinput.render(SOURCE, width).plain.split("\n")


def test_a_panel_gives_it_the_width_inside_its_border():
    panel = pytest.importorskip("rich.panel").Panel(richinput.Markdown(SOURCE))
    for width in (24, 50):
        assert [row[2:-1].rstrip() for row in printed(panel, width)[1:-1]] == rows(width - 4)


def test_a_table_fits_a_short_cell_and_wraps_a_long_one():
    table = pytest.importorskip("rich.table").Table(show_header=False)
    table.add_row(richinput.Markdown("**$x^2$**"), richinput.Markdown(SOURCE))
    lines = printed(table, 39)[1:-1]
    assert lines[0].startswith("│ x² │ Title")
    assert [line[7:-1].rstrip() for line in lines] == rows(30)


def test_styles_and_config_reach_the_console():
    markdown = richinput.Markdown("**a** `b`", richinput.Config(theme="light"))
    assert printed(markdown, 20, force_terminal=True, color_system="256") == [
        "\x1b[1ma\x1b[0m \x1b[38;5;130mb\x1b[0m"
    ]


def test_textuals_static_follows_its_width():
    app = pytest.importorskip("textual.app").App()
    static = pytest.importorskip("textual.widgets").Static(richinput.Markdown(SOURCE))

    async def run():
        async with app.run_test(size=(50, 20)) as pilot:
            await app.mount(static)
            for width in (50, 24):
                await pilot.resize_terminal(width, 20)
                lines = (static.render_line(y).text.rstrip() for y in range(static.size.height))
                assert list(lines) == rows(width)

    asyncio.run(run())


@pytest.mark.parametrize("arguments", [[None], ["a", {"math": False}]])
def test_a_wrong_argument_is_refused_at_once(arguments):
    with pytest.raises(TypeError, match="must be a"):
        richinput.Markdown(*arguments)
