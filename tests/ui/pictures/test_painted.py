"""Sixel and iTerm2 pictures, on a terminal that turns each of their cells into a character."""

import random
import sys

import pytest
import terminal_process
from chat_host import Chat
from picture_files import FLOWCHART
from pixel_terminal import PixelTerminal, grid_cells, write_grid
from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.layout import Layout
from prompt_toolkit.widgets import TextArea

import richinput
from richinput.config import Config
from richinput.media.jobs import Drawing, Job, Target
from richinput.media.scheduler import Client
from richinput.pictures.painted import Painted, rectangles
from richinput.terminal.capabilities import Capabilities
from richinput.testing import Driver, Key, Resize, Wait, driver
from richinput.ui.tty import link

FRACTION = "$$\\frac{a}{b}$$\n\n"
GRID = "grid.png\n\n"
WHOLE = {(x, y) for x in range(12) for y in range(6)}
XTERM = "XTerm(379)"
each_protocol = pytest.mark.parametrize("name", ["foot(1.13)", "WezTerm 2024"])


@pytest.fixture(autouse=True)
def pixels(tmp_path, monkeypatch):
    monkeypatch.chdir(write_grid(tmp_path / "grid.png").parent)
    monkeypatch.setattr(driver, "Emulator", PixelTerminal)
    monkeypatch.setattr(terminal_process, "Emulator", PixelTerminal)


def prompt(default, name="foot(1.13)", **options):
    options = (
        {"columns": 40, "rows": 20} | ({} if "host" in options else {"message": "> "}) | options
    )
    return Driver(default=default, terminal={"name": name}, **options)


def all_rows(host):
    screen = host.screen()
    return screen.scrollback + screen.rows


def grids(host):
    """The cells of the grid that are in sight, for each place where its corner would be."""
    found = {}
    for (x, y), (column, row) in grid_cells(host._emulator, all_rows(host)).items():
        found.setdefault((x - column, y - row), set()).add((column, row))
    return found


def wait_for_grids(host, *wanted):
    host.wait_until(lambda _: list(grids(host).values()) == list(wanted))
    return list(grids(host))


def masked(host):
    """The rows, with # for each cell of a picture."""
    return ["".join("#" if host._emulator.tile(c) else c for c in row) for row in all_rows(host)]


@each_protocol
def test_a_picture_lies_in_its_card_and_typing_beside_it_sends_none(name):
    with prompt(f"{GRID}Let $x$ be", name) as host:
        assert wait_for_grids(host, WHOLE) == [(4, 1)]
        host.wait_until(lambda _: "Let #" in masked(host)[-1])
        sent = len(host._emulator.paintings)
        host.send(" small", Key("left", 3), Key("backspace"))
        assert len(host._emulator.paintings) == sent
        assert "\U0010eeee".encode() not in host._emulator.written
        host.send(Key("c-home"), Key("c-end")).wait_until(lambda _: grids(host))
        assert host.screen().cursor == (2 + len("Let x be sall"), 10)


@each_protocol
def test_scrolling_crops_it_and_the_caret_reveals_it(name):
    with prompt(GRID, name, config=Config(max_height=12)) as host:
        wait_for_grids(host, WHOLE)
        host.send(Key("c-j", 5))
        assert wait_for_grids(host, {cell for cell in WHOLE if cell[1] >= 3}) == [(4, -3)]
        assert host.send(Key("c-home")).screen().rows[0] == "> grid.png"
        assert all(corner[1] > 0 for corner in grids(host))


@pytest.mark.parametrize("name", ["foot(1.13)", "WezTerm 2024", XTERM])
def test_a_menu_covers_a_part_which_comes_back(name):
    completer = WordCompleter(["za", "zb", "zc", "zd"])
    options = {"completer": completer, "complete_while_typing": False, "caret": 5}
    with prompt(f"see z\n\n{GRID}", name, **options) as host:
        corner = wait_for_grids(host, WHOLE)
        host.send(Key("tab")).wait_until(lambda screen: "zd" in screen.text)

        def hidden():
            return WHOLE - grids(host).get(corner[0], set())

        host.wait_until(lambda _: hidden() == {(x, y) for x in range(3, 11) for y in (0, 1)})
        assert list(grids(host)) == corner and "zd" in host.screen().text
        host.send("!")
        assert wait_for_grids(host, WHOLE) == corner


@pytest.mark.parametrize("name", ["foot(1.13)", XTERM])
def test_it_survives_whatever_redraws_the_screen_with_no_ghost(name):
    with prompt(f"{GRID}end", name) as host:
        wait_for_grids(host, WHOLE)
        assert wait_for_grids(host.send(Key("c-l")), WHOLE) == [(4, 1)]
        assert wait_for_grids(host.send(Resize(44, 22)), WHOLE) == [(4, 1)]
        host.call(run_in_terminal, lambda: host.app.print_text("above\n"))
        assert wait_for_grids(host, WHOLE) == [(4, 2)]
        host.send(Key("c-x v")).wait_until(lambda _: "#" * 44 in masked(host))
        assert wait_for_grids(host.send("q"), WHOLE) == [(4, 2)]
        assert host.send(Key("c-c")).screen().raised
        assert grids(host) == {(4, 2): WHOLE}
        assert "write" not in vars(host.app.output)


def test_narrowing_leaves_no_strip_of_it_above_the_prompt():
    with prompt(f"{GRID}end") as host:
        host.call(run_in_terminal, lambda: host.app.print_text("above\n" * 4))
        wait_for_grids(host, WHOLE)
        host.send(Wait(1), Resize(30, 20))
        assert wait_for_grids(host, WHOLE) == [(4, 5)]
        assert masked(host)[:4] == ["above"] * 4


@each_protocol
def test_a_tall_draft_is_left_whole_in_scrollback(name):
    with prompt(f"a\n\n{GRID * 3}end", name, rows=16) as host:
        host.wait_until(lambda _: WHOLE in grids(host).values())
        host.send("\r")
        assert grids(host) == {(4, 3): WHOLE, (4, 13): WHOLE, (4, 23): WHOLE}
        assert masked(host)[-1] == "  end"


def test_on_the_last_row_a_formula_gets_a_spare_one_below():
    with prompt("line\n" * 9 + "so $x$ is", rows=6) as host:
        host.wait_until(lambda _: "so #" in masked(host)[-1])
        assert host.screen().cursor[1] == 4


def test_a_prompt_at_the_bottom_of_the_screen_makes_that_row():
    with prompt("", rows=6) as host:
        host.call(run_in_terminal, lambda: host.app.print_text("above\n" * 9))
        host.send("so $x$ is").wait_until(lambda _: "so #" in masked(host)[-1])
        assert host.screen().cursor[1] == 4


def test_where_there_is_no_spare_row_it_stays_text():
    def one_row(**terminal):
        area = TextArea("so $x^2$ is")
        area.buffer.cursor_position = len(area.text)
        richinput.attach(area)
        return Application(Layout(area), full_screen=True, **terminal)

    with prompt("", rows=1, host=one_row) as host:
        live = host.app.layout.current_control._richinput_attachment._pictures._live
        host.wait_until(lambda _: live.pictures.surface.graphics and not live.pictures.waiting)
        host.wait_until(lambda _: masked(host) == ["so x² is"])


def test_a_terminal_that_drops_pictures_gets_inline_and_printed_math_as_text():
    with prompt(f"$x^2$\n\n{FRACTION}end", XTERM) as host:
        host.wait_until(lambda _: "#" in masked(host)[2])
        assert masked(host)[0] == "> x²"
        text = "\n".join(masked(host.send("\r")))
        assert "#" not in text and "─" in text


def test_there_a_printed_diagram_has_a_caption_that_outlasts_it():
    with prompt(f"```mermaid\n{FLOWCHART}\n```\n\n", XTERM) as host:
        host.wait_until(lambda _: "#" in masked(host)[0])
        rows = masked(host.send("\r"))
        assert "#" in rows[0] and rows[-1] == "  Mermaid diagram"


def test_such_a_terminal_is_never_made_to_drop_one_that_is_in_sight():
    formulas = "".join(f"$${number}$$\n" for number in range(12))
    with prompt(f"{formulas}\nend", XTERM, rows=60) as host:
        host.wait_until(lambda _: sum("#" in row for row in masked(host)) == 10)
        assert sum(row.strip("> ").isdigit() for row in masked(host)) == 2
    with prompt(f"{GRID}end\n\n{FRACTION}", XTERM, rows=60, caret=len(GRID) + 3) as host:
        host.wait_until(lambda _: "#" in masked(host)[-1] and grids(host))
        for _ in range(20):
            host.send(Key("c-j"))
            assert (120, 120) in [image.size for image in host._emulator.paintings[-16:]]


def test_tmux_is_sent_no_more_pictures_than_it_keeps(monkeypatch):
    monkeypatch.setattr(
        link, "_first_guess", lambda output: Capabilities(client_features=["sixel"])
    )
    formulas = "".join(f"$${number}$$\n" for number in range(10))
    with prompt(f"{formulas}\nend", "tmux 3.6a", rows=60) as host:
        host.wait_until(lambda _: sum("#" in row for row in masked(host)) == 6)
        assert sum(row.strip("> ").isdigit() for row in masked(host)) == 4


def test_printed_pictures_count_until_they_have_scrolled_away():
    backend = Painted(Client(1, lambda: None), 9, lambda: 40)
    jobs = [Job("mermaid", str(number), Target(1, 1)) for number in range(7)]
    for job in jobs[:6]:
        backend.cells(job, Drawing(1, 1))
        backend.printable("a\nb")
        backend.release_shown()
    assert not backend.can_show(jobs[6])
    backend.printable("\n" * 30)
    assert backend.can_show(jobs[6])


def test_xterm_has_the_cells_of_a_vanished_picture_written_over():
    with prompt(f"top\n\n{FRACTION}", XTERM, caret=3) as host:
        host.wait_until(lambda _: "#" in masked(host)[-1])
        del host._emulator.written[:]
        host.send(Key("c-j"))
        assert b"\x1b7\r\x1b[4C\x1b[1B\x1b[0m  \x1b8" in host._emulator.written


def test_the_dock_is_painted():
    with prompt("grid.png", config=Config(dock=True, input="source"), rows=40) as host:
        assert wait_for_grids(host, WHOLE) == [(4, 2)]


@each_protocol
def test_a_reply_is_printed_with_its_pictures(name):
    with Chat(terminal={"name": name}, rows=16) as chat:
        chat.begin().say(f"So $x$$x$ and $y$.\n\n> {GRID}```mermaid\n{FLOWCHART}\n```\n\nend").end()
        chat.wait_until(lambda _: "-->" not in "".join(masked(chat)) and grids(chat))
        rows = masked(chat)
        assert list(grids(chat).values()) == [WHOLE] and "and #" in rows[0]
        assert sum(row.startswith("#") for row in rows) > 1


def test_render_paints_on_a_real_terminal(tmp_path):
    (tmp_path / "a.md").write_text("line\n\n" * 20 + f"{FRACTION}{GRID}")
    command = [sys.executable, "-m", "richinput", "render", "a.md"]
    with terminal_process.TerminalProcess(command) as terminal:
        assert terminal.wait() == 0
        assert set(grid_cells(terminal.emulator, terminal.rows).values()) == WHOLE
        assert len(terminal.emulator.paintings) == 2


def test_rectangles_cover_each_cell_once():
    chance = random.Random(1)
    for _ in range(100):
        cells = {cell for cell in sorted(WHOLE) if chance.random() < 0.8}
        covered = [
            (left + x, top + y)
            for left, top, columns, rows in rectangles(cells)
            for x in range(columns)
            for y in range(rows)
        ]
        assert sorted(covered) == sorted(cells)
    assert len(list(rectangles(WHOLE - {(5, 0), (5, 1)}))) == 3
