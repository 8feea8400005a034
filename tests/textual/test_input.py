"""`MarkdownInput` as a Textual widget. Its editing is compared in test_both_adapters.py."""

from typing import ClassVar

import pytest
from textual_host import Host, in_event_loop, rows, running, send, settle, style_at, until

from richinput import Config, attach
from richinput.testing import Click, Key, Paste
from richinput.textual import MarkdownInput, MarkdownView

from textual import events, on  # isort: skip
from textual.containers import VerticalScroll  # isort: skip
from textual.widgets import Button, TextArea  # isort: skip

LINES = "\n".join(f"- item {n}" for n in range(30))


async def mouse(pilot, kind, column, row):
    """The place counts from the first cell of the input's text."""
    x, y = pilot.app.query_one(MarkdownInput).content_region.offset + (column, row)  # noqa: RUF005
    pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    await settle(pilot)


@in_event_loop
async def test_keys_in_one_burst_are_taken_in_order_and_enter_submits_what_came_before():
    field = MarkdownInput()
    async with running(field) as pilot:
        await send(pilot, "a\nb\rc")
        assert pilot.app.heard == [
            *[("changed", text) for text in ("a", "a\n", "a\nb")],
            ("submitted", "a\nb"),
            ("changed", "a\nbc"),
        ]
        field.text = "**new**\r\nline"
        await send(pilot, Key("c-z"))
        assert pilot.app.heard[-1] == ("changed", "**new**\nline")
        assert rows(field) == ["new", "line"]


@in_event_loop
async def test_it_has_an_id_and_classes_and_takes_no_key_or_click_while_disabled():
    class Picky(Host):
        @on(MarkdownInput.Submitted, "#second.wide")
        def second(self, message):
            self.action_note(message.input.name)

    first = MarkdownInput("- [ ] a", disabled=True)
    second = MarkdownInput(id="second", classes="wide", name="two")
    async with running(first, second, app=Picky) as pilot:
        await pilot.click(first, offset=(2, 1))
        await pilot.press("x", "enter")
        assert (first.text, second.text, pilot.app.heard_of("note")) == ("- [ ] a", "x", ["two"])


@in_event_loop
async def test_it_grows_to_its_max_height_then_scrolls_and_shrinks_again():
    field = MarkdownInput()
    async with running(field, css="MarkdownInput { max-height: 5; }") as pilot:
        heights = [field.size.height]
        for keys in ("- a\n", "b\n", "c\nd"):
            await send(pilot, keys)
            heights.append(field.size.height)
        assert (heights, rows(field)) == ([1, 2, 3, 3], ["• b", "• c", "• d"])
        await send(pilot, Key("c-home"))
        assert rows(field) == ["- a", "• b", "• c"]
        await send(pilot, Key("f7"), Key("backspace"))
        assert rows(field) == [""]


@in_event_loop
async def test_the_list_of_keys_is_not_cut_short_by_the_max_height():
    field = MarkdownInput(LINES)
    async with running(field, size=(80, 24), css="MarkdownInput { max-height: 5; }") as pilot:
        await send(pilot, Key("f1"))
        assert all(keys in "".join(rows(field)) for keys in ("Shift+Enter", "Ctrl+X c"))
        assert "Ctrl+X" in next(row for row in rows(field) if "Shift+Enter" in row)
        await send(pilot, Key("escape"))
        assert rows(field) == ["• item 27", "• item 28", "• item 29"]


@in_event_loop
async def test_tab_moves_the_focus_unless_it_edits_and_a_blurred_input_is_all_rendered():
    field, button = MarkdownInput("- a\n- **b** c"), Button()
    async with running(field, button) as pilot:
        await send(pilot, "\t", Key("s-tab"), Key("c-home"))
        assert (pilot.app.focused, rows(field)) == (field, ["- a", "• b c"])
        await send(pilot, "\t")
        assert (pilot.app.focused, rows(field)) == (button, ["• a", "• b c"])
        assert style_at(field, 0, 0).bgcolor == style_at(field, 9, 0).bgcolor


@in_event_loop
async def test_a_subclass_rebinds_keys_and_the_app_gets_those_that_are_left():
    class Notes(MarkdownInput):
        BINDINGS: ClassVar = [
            ("enter", "edit('newline')"),
            ("ctrl+s", "submit"),
            ("ctrl+k", "app.note('own')"),
        ]

    class Busy(Host):
        BINDINGS: ClassVar = [
            (key, f"note('{key}')") for key in ("q", "up", "left", "f1", "escape", "ctrl+g")
        ]

    field = Notes()
    async with running(field, app=Busy) as pilot:
        await pilot.press(*"- q", "enter", "ctrl+s", "up", "left", "ctrl+k", "up", "f1")
        await pilot.press("escape", "ctrl+g")
        assert pilot.app.heard_of("submitted") == [field.text] == ["- q\n- "]
        assert pilot.app.heard_of("note") == ["own", "up", "f1", "escape", "ctrl+g"]


@in_event_loop
async def test_keys_from_the_config_win_over_the_default_bindings():
    keys = {"toggle-task": "c-y", "toggle-source": "c-a-t", "newline": ["enter", "a-n"]}
    field = MarkdownInput("a", Config(keys=keys))
    async with running(field) as pilot:
        await pilot.press("ctrl+y", "enter", "b", "alt+n", "alt+ctrl+t")
        assert rows(field) == ["- [ ] a", "- [ ] b", "- [ ]"]


@in_event_loop
async def test_a_modifier_alone_ends_no_sequence_and_a_joiner_is_typed():
    field = MarkdownInput("a")
    async with running(field) as pilot:
        await pilot.press("ctrl+x", "left_shift", "*", "end")
        await send(pilot, " 👩\u200d💻\u2028")
        assert field.text == "**a** 👩\u200d💻\u2028"
        await pilot.press("shift+backspace", "backspace")
        pilot.app.post_message(events.Key("alt+z", "z"))
        await settle(pilot)
        assert field.text == "**a** "
        await pilot.press("ctrl+shift+minus")
        assert field.text == "**a** 👩\u200d💻"


@in_event_loop
async def test_copy_cut_and_paste_go_through_the_apps_clipboard():
    field = MarkdownInput("one **two**")
    async with running(field) as pilot:
        await send(pilot, Key("s-left", 7), Key("c-c"), Key("right"), Key("c-v"))
        assert (pilot.app.clipboard, field.text) == ("**two**", "one **two****two**")
        await send(pilot, Key("c-home"), Key("s-right", 4), Key("c-x"))
        assert rows(field)[-1] == "Ctrl+X again cuts."
        await send(pilot, Key("c-x"))
        assert (pilot.app.clipboard, field.text) == ("one ", "**two****two**")
        await send(pilot, Key("c-z"), Key("c-x c"))
        assert pilot.app.clipboard == field.text == "one **two****two**"
        await send(pilot, Key("c-y"), Key("f7"), Key("s-delete"))
        assert (pilot.app.clipboard, field.text) == ("**two****two**", "")


@in_event_loop
async def test_one_ctrl_x_cuts_unless_the_next_key_ends_a_sequence_or_is_escape():
    field = MarkdownInput("one two")
    async with running(field) as pilot:
        await send(pilot, Key("s-left", 3), Key("c-x"), Key("escape"), Key("c-x *"))
        assert (pilot.app.clipboard, field.text) == ("", "one **two**")
        await send(pilot, Key("c-home"), Key("s-right", 4), Key("c-x end c-v"))
        assert (pilot.app.clipboard, field.text) == ("one ", "**two**one ")


@in_event_loop
async def test_a_click_or_a_new_text_ends_a_sequence():
    field = MarkdownInput("a")
    async with running(field) as pilot:
        await send(pilot, Key("c-x"), Click(9, 1), "t", Key("c-x"))
        assert field.text == "at"
        field.text = ""
        await send(pilot, "hi")
        assert field.text == "hi"


@in_event_loop
async def test_what_is_cut_and_pasted_back_shows_as_it_did():
    field = MarkdownInput("some *b*\nand c\n\n")
    async with running(field) as pilot:
        await send(pilot, Key("c-s-a s-delete c-v"))
        assert rows(field)[0] == "some b"
        field.text = ""
        await send(pilot, Paste("10:00:02 ERROR in *x*\n" * 3), Key("f7 s-delete c-v"))
        assert rows(field)[0] == "10:00:02 ERROR in *x*"


def test_a_binding_to_an_unknown_action_is_named():
    with pytest.raises(ValueError, match="not 'new-line'"):
        MarkdownInput().action_edit("new-line")


@in_event_loop
async def test_shorthand_and_a_fold_work_and_a_recalled_text_has_its_fold_again():
    field, log = MarkdownInput(), "10:00:02 ERROR in __main__\n" * 50
    async with running(field) as pilot:
        await send(pilot, "$a/b\t", Key("end"), "\n", Paste(log), "\r")
        assert pilot.app.heard_of("submitted") == ["$\\frac{a}{b}$\n" + log]
        field.text = ""
        field.text = pilot.app.heard_of("submitted")[0]
        await settle(pilot)
        assert rows(field)[1].startswith("[▸ 50 pasted lines")


@in_event_loop
async def test_an_arrow_ends_a_selection_at_its_edge_and_shift_reaches_the_ends():
    field = MarkdownInput("abcd")
    async with running(field) as pilot:
        await send(pilot, Key("left s-left s-left left"), "1", Key("s-right s-right right"), "2")
        assert field.text == "a1bc2d"
        await send(pilot, Key("s-up c-c down"), "3")
        assert (pilot.app.clipboard, field.text) == ("a1bc2", "a1bc2d3")


@in_event_loop
async def test_a_drag_selects_and_scrolls_past_the_edge():
    field = MarkdownInput(LINES)
    async with running(field, css="MarkdownInput { max-height: 5; margin-top: 3; }") as pilot:
        plain = style_at(field, 2, 1).bgcolor
        await mouse(pilot, events.MouseDown, 6, 1)
        await mouse(pilot, events.MouseMove, 2, 1)
        assert style_at(field, 3, 1).bgcolor != plain == style_at(field, 7, 1).bgcolor
        for row in (0, -1, -2):
            await mouse(pilot, events.MouseMove, 2, row)
        await mouse(pilot, events.MouseUp, 2, -2)
        await mouse(pilot, events.MouseMove, 5, 1)
        await send(pilot, Key("c-c"))
        assert pilot.app.clipboard == "item 25\n- item 26\n- item 27\n- item"


@in_event_loop
async def test_a_move_within_the_clicked_cell_selects_nothing():
    field = MarkdownInput("**a** b c d e\n\nend")
    async with running(field) as pilot:
        for kind in (events.MouseDown, events.MouseMove, events.MouseUp):
            await mouse(pilot, kind, 4, 0)
        await send(pilot, "x")
        assert field.text == "**a** b xc d e\n\nend"


@in_event_loop
async def test_the_wheel_scrolls_the_draft_and_then_its_container():
    field = MarkdownInput(LINES)
    outer = VerticalScroll(field, MarkdownView(LINES), can_focus=False)
    async with running(outer, css="MarkdownInput { max-height: 5; }") as pilot:
        await mouse(pilot, events.MouseScrollUp, 0, 0)
        assert rows(field)[0] == "• item 26"
        await mouse(pilot, events.MouseScrollDown, 0, 0)
        assert (rows(field)[0], outer.scroll_y) == ("• item 27", 0)
        await mouse(pilot, events.MouseScrollDown, 0, 0)
        assert outer.scroll_y > 0


@in_event_loop
async def test_the_cursor_is_drawn_and_reported_for_input_methods_wherever_the_input_moves():
    view, field = MarkdownView("a"), MarkdownInput("名前x")
    async with running(view, field) as pilot:
        await send(pilot, Key("left"))
        assert pilot.app.cursor_position == (6, 2)
        assert style_at(field, 4, 0).bgcolor != style_at(field, 5, 0).bgcolor
        view.append("\n\nb")
        await settle(pilot)
        assert pilot.app.cursor_position == (6, 4)


@pytest.mark.parametrize("word", ["👩‍💻", "❤️", "👍🏽", "🇳🇴", "स्त्री"])
@in_event_loop
async def test_no_character_is_cropped_where_rich_measures_in_its_own_way(word):
    field = MarkdownInput(word * 30)
    async with running(field) as pilot:
        assert "".join(rows(field)) == word * 30
        assert pilot.app.cursor_position.x < 38


@pytest.mark.parametrize("kind", [MarkdownInput, MarkdownView])
@in_event_loop
async def test_colours_follow_the_theme_and_component_classes(kind):
    widget = kind("# a\n\n$x$ `c`\n\n")
    async with running(widget, css=".markdown--math { color: #ff00ff; }") as pilot:
        last = rows(widget).index("x c")
        seen = set()
        for theme in ("textual-dark", "gruvbox", "textual-light"):
            pilot.app.theme = theme
            await settle(pilot)
            variables = pilot.app.get_css_variables()
            heading, math, code = (style_at(widget, *at) for at in [(0, 0), (0, last), (2, last)])
            assert heading.bold and heading.color.name == variables["text-primary"].lower()
            assert (math.color.name, code.bgcolor) == ("#ff00ff", widget.rich_style.bgcolor)
            seen.add((heading.color, code.color, code.bgcolor))
        assert len(seen) == 3


@in_event_loop
async def test_controls_are_shown_and_a_config_can_turn_the_preview_off():
    field = MarkdownInput(config=Config(enabled=False))
    async with running(field) as pilot:
        await send(pilot, "- (**a\n", Paste("\x1b[2J"))
        assert rows(field) == ["- (**a", "␛[2J"]


@in_event_loop
async def test_a_long_draft_is_parsed_between_keys_and_lays_out_only_what_shows():
    field = MarkdownInput("".join(f"Paragraph **{n}**\n\n" for n in range(2500)))
    async with running(field) as pilot:
        await until(pilot, lambda: "Paragraph 2499" in rows(field))
        await send(pilot, "abc")
        assert field._editor.layouts.rows_laid_out < 100


@pytest.mark.parametrize("widget", [TextArea, MarkdownInput])
def test_attach_points_a_textual_widget_here(widget):
    with pytest.raises(TypeError, match=r"richinput\.textual\.MarkdownInput"):
        attach(widget())


@pytest.mark.parametrize("kind", [MarkdownInput, MarkdownView])
def test_a_wrong_argument_is_named(kind):
    with pytest.raises(TypeError, match="text must be a str, not NoneType"):
        kind(None)
    with pytest.raises(TypeError, match="config must be"):
        kind("", "dark")


@in_event_loop
async def test_an_unbound_key_types_nothing():
    field = MarkdownInput("a")
    async with running(field) as pilot:
        for key in [("ctrl+comma", ","), ("ctrl+1", None), ("alt+q", "q"), ("\x19", "\x19")]:
            pilot.app.post_message(events.Key(*key))
        await send(pilot, "b")
        assert field.text == "ab"


@in_event_loop
async def test_ctrl_x_bound_to_cut_cuts_at_once_and_still_starts_a_sequence():
    class Cutting(MarkdownInput):
        BINDINGS: ClassVar = [("ctrl+x", "edit('cut-selection')")]

    field = Cutting("ab")
    async with running(field) as pilot:
        await send(pilot, Key("s-left c-x"))
        assert (field.text, pilot.app.clipboard) == ("a", "b")
        await send(pilot, Key("c-x t"))
        assert field.text == "- [ ] a"
