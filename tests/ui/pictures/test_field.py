import base64
import re

import pytest
from picture_files import FLOWCHART, deletions, ids_on, uploads, write_image
from prompt_toolkit import PromptSession
from prompt_toolkit.layout.processors import Processor, Transformation
from prompt_toolkit.output import ColorDepth
from terminal_process import TerminalProcess

import richinput
from richinput.config import Config
from richinput.testing import Driver, Key, Paste, Raw, Resize, Wait

KITTY = {"name": "kitty(0.41.1)"}
FRACTION = "$$\\frac{a}{b}$$\n\n"
DIAGRAM = f"```mermaid\n{FLOWCHART}\n```\n\n"
SHOT = "Screenshot 2026-03-01 at 9.41.07\u202fAM.png"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(write_image(tmp_path / "work" / "near.png").parent)
    write_image(tmp_path / "far.png")
    return tmp_path / "work"


class Field(Driver):
    """A host's prompt with the preview attached."""

    def __init__(self, default="", config=None, **options):
        def host(**keywords):
            session = PromptSession(**keywords)
            self.rich = richinput.attach(session, config=config)
            return session

        options = {"columns": 60, "rows": 30, "terminal": KITTY, "multiline": True} | options
        super().__init__(host=host, default=default, **options)

    @property
    def uploaded(self):
        return [upload.id for upload in uploads(self._emulator.written)]

    @property
    def deleted(self):
        return deletions(self._emulator.written)

    def wait_for(self, text):
        self.wait_until(lambda screen: text in screen.text)
        return self

    def wait_for_pictures(self, count=1):
        self.wait_until(lambda screen: len(ids_on(screen)) == count)
        return ids_on(self.screen())

    def allow(self):
        self.wait_for("Ctrl+X i loads it").send(Key("c-x i")).wait_for("Read this file")
        return self.send("y").wait_for("40×40")

    def configure(self, **options):
        self.call(setattr, self.rich._field.editor, "config", Config(**options))
        self.call(self.app.invalidate)


SUBMIT = Key("escape enter")


@pytest.mark.parametrize("depth", [ColorDepth.DEPTH_8_BIT, ColorDepth.DEPTH_24_BIT])
def test_math_a_diagram_and_an_image_show_and_stay_after_enter(depth):
    source = f"Let $x^2$ be\n\n{FRACTION}{DIAGRAM}![a square](near.png)\n\n"
    with Field(source, color_depth=depth) as field:
        shown = field.wait_for_pictures(4)
        assert shown <= set(field.uploaded)
        assert field.send(SUBMIT).screen().submitted == source
        assert ids_on(field.screen()) == shown
        assert not shown & set(field.deleted)


def test_an_upload_precedes_its_cells_and_typing_repeats_none():
    with Field(FRACTION) as field:
        field.wait_for_pictures()
        written = field.send("more text")._emulator.written
        assert written.index(b"\x1b_Ga=T") < written.index("\U0010eeee".encode())
        assert len(field.uploaded) == 1


def test_an_inline_formula_is_never_split_by_wrapping():
    with Field("some words here $a+b+c+d+e$ end\n\n", columns=24) as field:
        field.wait_for_pictures()
        assert ["\U0010eeee" in row for row in field.screen().rows] == [False, True]


def test_a_long_diagram_is_drawn_whole():
    with Field("```mermaid\nflowchart LR\n" + "  A --> B\n" * 40 + "```\n\n") as field:
        field.wait_for_pictures()
        assert "-->" not in field.screen().text


def test_a_bad_diagram_shows_its_code_and_the_reason():
    with Field("```mermaid\nflowchart LR\n  A[x --> B\n```\n\n") as field:
        assert "A[x --> B" in field.wait_for("Unterminated node label").screen().text


def test_other_terminals_get_text():
    with Field(f"{FRACTION}{DIAGRAM}near.png\n\n", terminal={}) as field:
        text = field.wait_for("half-block preview").wait_for("►").screen().text
        assert "▀" in text and "flowchart" not in text and not field.uploaded


def test_pictures_come_back_after_a_clear_and_after_a_run_of_resets():
    with Field(FRACTION) as field:
        (shown,) = field.wait_for_pictures()
        assert field.send(Key("c-l")).uploaded == [shown] * 2
        assert field.send(Key("c-l", 5)).uploaded == [shown] * 2
        assert field.send(Wait(1.5)).uploaded == [shown] * 3


def test_switching_graphics_off_removes_ours():
    with Field(FRACTION) as field:
        shown = field.wait_for_pictures()
        field.configure(graphics="off")
        assert (ids_on(field.screen()), set(field.deleted)) == (set(), shown)
        assert "─" in field.screen().text


def test_the_grey_frame_after_ctrl_c_shows_text():
    with Field(FRACTION) as field:
        shown = field.wait_for_pictures()
        screen = field.send(Key("c-c")).screen()
        assert "\U0010eeee" not in screen.text and "─" in screen.text
        assert set(field.deleted) == shown


def test_swapped_colours_get_text():
    with Field("near.png\n\n", swap_light_and_dark_colors=True) as field:
        assert not field.wait_for("half-block preview").uploaded


@pytest.mark.parametrize("quote", ["'{}'".format, str, lambda path: path.replace(" ", "\\ ")])
def test_a_pasted_screenshot_is_found_and_its_path_outlives_its_file(home, quote, monkeypatch):
    monkeypatch.setattr("richinput.pictures.consent._RECHECK_SECONDS", 0.05)
    path = write_image(home / SHOT)
    with Field() as field:
        field.send(Paste(quote(str(path)))).wait_for("40×40")
        assert field.rich.loaded_images == (str(path),)
        path.unlink()
        field.send("\rnice")
        field.wait_until(
            lambda _: "file not found" in field.send("x", Key("backspace")).screen().text
        )
        assert field.rich.loaded_images == ()
        assert field.send(SUBMIT).screen().submitted == quote(str(path)) + "\nnice"


@pytest.mark.parametrize(
    "source",
    [
        "`near.png`",
        "```\nnear.png\n```",
        "    near.png",
        "<div>\nnear.png\n</div>",
        "`![a](near.png)`",
    ],
)
def test_paths_in_code_and_html_are_not_images(source):
    with Field(source + "\n\n") as field:
        assert "near.png" in field.screen().text and "╭─ ▣" not in field.screen().text
        assert not field.rich._pictures.access.files


def test_the_limit_counts_images_from_the_top_of_the_draft(home):
    paths = [str(write_image(home / f"{name}.png")) for name in "abcdef"]
    with Field("b.png\n\nc.png\n\nd.png\n\ne.png\n\nf.png\n\n", rows=6) as field:
        assert "f.png" in field.wait_for("limit of 4 images").screen().text
        assert not field.rich.loaded_images
        field.send(Resize(60, 60)).wait_until(lambda _: len(field.rich.loaded_images) == 4)
        assert field.rich.loaded_images == tuple(paths[1:5])
        field.send(Key("c-home"), Paste("a.png\n\n"), Key("c-end"))
        field.wait_until(lambda _: field.rich.loaded_images == tuple(paths[:4]))
        field.send(Key("c-home"), Key("delete", 14), Key("c-end"))
        field.wait_until(lambda _: field.rich.loaded_images == tuple(paths[2:]))


def test_consent_names_the_real_file_and_only_y_gives_it(home):
    (home / "link.png").symlink_to(home.parent / "far.png")
    with Field("link.png\n\n", columns=160) as field:
        field.wait_for("Ctrl+X i loads it").send(Key("c-x i")).wait_for(
            str(home.parent / "far.png")
        )
        screen = field.send("\r").screen()
        assert (screen.source, field.rich.loaded_images) == ("link.png\n\n", ())
        assert "Read this file" not in screen.text
        assert field.allow().rich.loaded_images == (str(home.parent / "far.png"),)
        assert field.screen().source == "link.png\n\n"


def test_a_y_typed_ahead_of_the_question_is_no_consent():
    with Field("../far.png\n\n") as field:
        field.wait_for("loads it").send(Raw("\x18iy"))
        assert field.rich._pictures.access.awaiting_consent()


def test_a_change_of_references_closes_the_question():
    with Field("../far.png\n\n") as field:
        field.wait_for("loads it").send(Key("c-x i")).wait_for("Read this file")
        field.call(field.app.current_buffer.insert_text, "near.png\n\n")
        assert field.send("y").screen().source.endswith("y")
        assert field.rich._pictures.access.awaiting_consent()


def test_consent_outlasts_edits_and_scrolling():
    with Field("intro\n\n![far](../far.png)\n\n", rows=12) as field:
        field.allow().send(Paste("- item\n" * 30), "end", Key("c-home"), "An ", Key("down", 2))
        field.send(Key("right", 2), "x", Key("c-home"))
        assert field.rich.loaded_images
        assert "loads it" not in field.screen().text


@pytest.mark.parametrize(
    ("end", "restore"),
    [
        ([Key("backspace", 3)], ["g\r\r"]),
        ([Key("c-home"), Paste("```\n")], [Key("backspace", 4), Key("c-end")]),
    ],
)
def test_consent_ends_with_the_reference(end, restore):
    with Field("../far.png\n\n") as field:
        shown = field.allow().wait_for_pictures()
        field.send(*end)
        assert (field.rich.loaded_images, set(field.deleted)) == ((), shown)
        field.send(*restore).wait_for("loads it")


def test_a_draft_recalled_from_history_asks_again():
    with Field("../far.png\n\n") as field:
        field.allow().send(SUBMIT)
        assert field.rich.loaded_images == ()
        field.start(default="../far.png\n\nagain")
        field.send(Key("c-l")).allow()
        field.call(field.app.current_buffer.history_backward)
        assert field.screen().source == "../far.png\n\n"
        assert field.rich.loaded_images == ()


@pytest.mark.parametrize(
    "end",
    [lambda field: field.configure(images=False), lambda field: field.call(field.rich.detach)],
)
def test_consent_ends_with_the_switch_and_on_detach(end):
    with Field("../far.png\n\n") as field:
        shown = field.allow().wait_for_pictures()
        end(field)
        assert (field.rich.loaded_images, set(field.deleted)) == ((), shown)


@pytest.mark.parametrize(("caret", "title"), [(0, "Formula · 1 of 3"), (30, "Diagram · 2 of 3")])
def test_the_viewer_opens_the_nearest_and_closing_restores_all(caret, title):
    with Field(f"{FRACTION}{DIAGRAM}near.png\n\n") as field:
        field.call(setattr, field.app.current_buffer, "cursor_position", caret)
        field.wait_for_pictures(2 if caret else 3)  # An open formula has a typeset preview.
        before = field.screen()
        field.send(Key("c-x v")).wait_for(f"{title} · zoom")
        after = field.send("q").screen()
        assert (after.rows, after.cursor, after.caret) == (before.rows, before.cursor, caret)


def test_the_viewer_shares_the_fields_consent():
    with Field("../far.png\n\n") as field:
        field.allow().send(Key("c-x v")).wait_for("far.png · zoom")
        assert field.send("q").rich.loaded_images


def test_with_nothing_to_view_it_says_so_until_the_next_key():
    with Field("plain") as field:
        assert "No picture" in field.send(Key("c-x v")).screen().text
        assert field.send("!").screen().rows == ["plain!"]


@pytest.mark.parametrize("ups", [0, 2, 30])
def test_copy_takes_the_whole_block(ups):
    block = "```py\n" + "x = 1\n" * 40 + "```"
    with Field(f"intro\n\n{block}\n\n") as field:
        assert "Copied 42 lines" in field.send(Key("up", ups), Key("c-x c")).screen().text
        (copied,) = re.findall(b"\x1b]52;c;(.*?)\x07", field._emulator.written)
        assert base64.b64decode(copied).decode() == field.app.clipboard.get_data().text == block


@pytest.mark.parametrize(("rows", "height"), [(20, 7), (80, 18)])
def test_the_dock_shows_the_tail_within_its_share(rows, height):
    source = "\n".join(f"- **item {number}**" for number in range(30))
    with Field(source, Config(dock=True, input="source"), rows=rows) as field:
        shown = field.screen().rows
        assert f"Preview · {32 - height} lines above" in shown[0]
        assert shown[height - 2].endswith(" item 29") and set(shown[height - 1]) == {"─"}
        assert shown[-1] == "- **item 29**"


def test_the_dock_shares_consent_and_is_not_left_in_scrollback():
    with Field("../far.png", Config(dock=True, input="source")) as field:
        field.allow().wait_for_pictures()
        assert field.send(SUBMIT).screen().rows == ["../far.png"]


def test_the_dock_shrinks_a_picture_to_fit(home):
    write_image(home / "tall.png", size=(200, 900))
    with Field("tall.png", Config(dock=True, input="source")) as field:
        rows = field.wait_for("200×900").screen().rows
        assert "above" not in rows[0] and "tall.png" in rows[1]


def test_a_path_stays_in_sight_while_it_is_typed_and_its_folder_after(home):
    write_image(home / "art" / "a.png")
    with Field() as field:
        screen = field.send("art/a.png ").wait_for("40×40").screen()
        assert (screen.rows[0], screen.cursor) == ("art/a.png", (10, 0))
        rows = field.send("\r\r").screen().rows
        assert "▣ a.png" in rows[0] and rows[3].endswith("40×40 · art/")


def test_a_resize_keeps_the_old_picture_until_the_new_is_ready():
    with Field("near.png\n\n") as field:
        field.wait_for_pictures()
        field.send(Resize(50, 20))
        written = field._emulator.written
        assert ids_on(field.screen()) and b"loading" not in written[written.index(b"\x1b_Ga=T") :]


@pytest.mark.parametrize(("lefts", "tex"), [(0, "a_3"), (14, "m_2"), (40, "z_1")])
def test_the_viewer_picks_the_nearest_formula_within_a_block(lefts, tex):
    with Field("> first $z_1$,\n> then $m_2$, and last $a_3$") as field:
        field.send(Key("left", lefts), Key("c-x v")).wait_for("Formula").send("c", "q")
        assert field.app.clipboard.get_data().text.replace("{", "").replace("}", "") == tex


def test_in_a_real_terminal_a_path_is_typed_viewed_and_submitted(home):
    code = "import richinput; print(repr(richinput.prompt('> ')))"
    with TerminalProcess.python(code, cwd=home, env={"TERM": "xterm-256color"}) as terminal:
        terminal.wait_for_prompt().send("near.png")
        terminal.wait_for("half-block preview")
        terminal.send(Key("c-x v")).wait_for("zoom 1×")
        terminal.send("q").wait_for("> near.png")
        terminal.send("\r").wait_for("'near.png'")
        assert terminal.wait() == 0


class HideFar(Processor):
    def apply_transformation(self, given):
        text = "".join(fragment[1] for fragment in given.fragments)
        return Transformation([("", text.replace("far", "•••"))])


@pytest.mark.parametrize(
    ("block", "key", "notice"),
    [
        ("```\n" + "line\n" * 40 + "far\n" + "line\n" * 40 + "```", "c", "is not copied"),
        ("$$\nx + far\n$$", "v", "No picture"),
        ("![](../far.png)", "i", "No image is waiting"),
    ],
    ids=["copy", "viewer", "consent"],
)
def test_a_key_does_not_give_away_what_the_host_masks(block, key, notice):
    with Field(block + "\n\n", input_processors=[HideFar()]) as field:
        assert notice in field.send(Key(f"c-x {key}")).screen().text
        assert b"\x1b]52" not in field._emulator.written
        assert "Copied 1 line" in field.send("open", Key("c-x c")).screen().text


@pytest.mark.parametrize(
    ("source", "first_rows"),
    [
        ("![a square](near.png)", ["╭─ ▣ a square (near.png) ─"]),
        ("see ![it](near.png)", ["see ▣ it (near.png)", "╭──"]),
        (f"![{'long ' * 12}end](near.png)", ["▣ long", "long end (near.png)", "╭──"]),
        ("what is ./near.png?", ["what is ./near.png?", "╭──"]),
    ],
)
def test_a_card_names_its_image_once(source, first_rows):
    with Field(source + "\n\n") as field:
        screen = field.wait_for("40×40").screen()
        assert screen.text.count("near.png") == 1
        assert all(map(str.startswith, screen.rows, first_rows))


def test_a_path_in_a_sentence_asks_for_consent_and_a_missing_one_is_only_a_word(home):
    with Field(f"see ./gone.png and '{home.parent}/far.png' ", columns=120) as field:
        assert field.allow().screen().text.count("╭") == 1


def test_math_that_stays_text_takes_the_colour_of_the_typeset():
    with Field("$2\\frac12$ or $\\frac{a+b}{c}$ ", color_depth=ColorDepth.DEPTH_24_BIT) as field:
        field.wait_for_pictures()
        screen = field.screen()
        assert screen.rows[0].startswith("2½ or \U0010eeee")
        (upload,) = uploads(field._emulator.written)
        assert tuple(screen.style(0, 0)["fg"][1]) == upload.image.getpixel((0, 0))[:3]


def test_the_preview_keeps_no_old_picture_for_a_formula_that_cannot_be_typeset():
    with Field("$$x$$", caret=3) as field:
        field.wait_for_pictures()
        field.send(Paste("+\\text{名}")).wait_until(lambda screen: not ids_on(screen))
        assert "x + 名" in field.screen().text


def test_a_typeset_preview_stays_up_through_every_key_and_an_empty_line():
    with Field("$$\nx\n$$", caret=4) as field:
        first = field.wait_for_pictures()
        for key in [*"+y^2", Paste("\n"), Paste("\n"), *"+z"]:
            shown = field.send(key).screen()
            assert len(ids_on(shown)) == 1 and "x + y" not in shown.text, shown.source
        field.wait_until(lambda screen: ids_on(screen) - first)
