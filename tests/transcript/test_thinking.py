import colorsys

import pytest
from chat_host import Chat
from provider_events import REASONING, STREAMS, responses
from provider_events import chat as chunk

import richinput
from richinput import ThinkingRule
from richinput.lines.theme import ROLES, Theme, rgb
from richinput.testing import Key, Wait
from richinput.transcript.thinking import mute, muted_role, thinking_sample

STEPS = "\n".join(f"step {number}" for number in range(1, 9))
START = responses("output_item.added", item=REASONING)


def summary(text):
    return responses("reasoning_summary_text.delta", delta=text)


def steps_in(chat):
    return [int(row.split()[-1]) for row in chat.all_rows if "step" in row]


def hls(color):
    return colorsys.rgb_to_hls(*(channel / 255 for channel in rgb(color)))


@pytest.mark.parametrize("color", ["#ff8787", 210, "#005f00", 22, 12])
@pytest.mark.parametrize("light", [False, True])
def test_muting_keeps_the_hue_halves_the_saturation_and_bounds_the_lightness(color, light):
    hue, lightness, saturation = hls(color)
    bound = (max if light else min)(lightness, hls(244)[1])
    assert hls(mute(color, 244, light=light)) == pytest.approx(
        (hue, bound, saturation / 2), abs=0.02
    )


@pytest.mark.parametrize("theme", [Theme("dark"), Theme("light"), Theme(None, 4)])
def test_every_role_is_toned_down(theme):
    base = hls(theme.look("thinking").foreground)[1]
    for role in ROLES:
        look = theme.look(muted_role(role, theme))
        _, lightness, saturation = hls(look.foreground)
        assert look.italic
        assert saturation <= 0.52
        assert (lightness - base) * (-1 if theme.background == "light" else 1) < 0.01


@pytest.mark.parametrize(("style", "is_muted"), [("muted", True), ("plain", False)])
def test_thinking_is_muted_and_the_answer_untouched(style, is_muted):
    with Chat(config={"thinking_style": style, "thinking_after": "full"}) as chat:
        chat.begin().think("`early`").say("`late`").end()
        assert not chat.style_at("late")["italic"]
        assert chat.style_at("early")["italic"] == is_muted
        assert (chat.style_at("early")["fg"] != chat.style_at("late")["fg"]) == is_muted


def sample(width=24, done=False, **options):
    config = richinput.Config(thinking_preview_rows=1, thinking_after="preview", **options)
    return thinking_sample(config, width, Theme("dark"), done=done)


def texts(rows):
    return [row.text for row in rows]


@pytest.mark.parametrize(
    ("options", "corners"),
    [({}, "╭╯"), ({"thinking_rounded": False}, "┌┘"), ({"thinking_border": "thick"}, "┏┛")],
)
def test_a_border_ignores_padding_and_is_rounded_only_when_thin(options, corners):
    rows = sample(
        thinking_box="bordered", thinking_padding_y=3, thinking_border_color="#123456", **options
    )
    assert rows[0].text[0] + rows[3].text[-1] == corners
    assert [len(row.text) for row in rows] == [24] * 4
    assert Theme().look(rows[0].spans[0].role).foreground == "#123456"


def test_a_background_fills_its_padding_and_the_text_suits_it():
    padding = {"thinking_padding_x": 3, "thinking_padding_y": 1}
    rows = sample(thinking_box="background", thinking_background="#ffffee", **padding)
    assert texts(rows) == [
        text.ljust(24) for text in ("", "   ▸ Thinking 7.1s", "   Both hold.", "")
    ]
    looks = [Theme("dark").look(span.role) for row in rows for span in row.spans]
    assert {look.background for look in looks} == {"#ffffee"}
    assert all(hls(look.foreground)[1] < 0.5 for look in looks)


def test_a_background_reaches_the_edge_when_printed():
    with Chat(columns=30, config={"thinking_box": "background"}) as chat:
        live = chat.begin().think("Hm.").screen().style(29, 0)["bg"]
        assert chat.end().screen().style(29, 0)["bg"] == live is not None


@pytest.mark.parametrize("box", ["none", "background", "bordered"])
@pytest.mark.parametrize("width", [1, 5, 16, 17])
def test_no_box_is_wider_than_the_screen(box, width):
    rows = sample(width, thinking_box=box, thinking_padding_x=5)
    assert max(len(text) for text in texts(rows)) <= width


def test_the_header_has_its_own_label_the_level_an_arrow_and_the_count():
    assert sample(80, thinking_label="Musing")[0].text == "▸ Musing 7.1s · high · 7 lines"
    assert sample(80, True, thinking_label="Musing")[0].text.startswith(
        "▸ Musing · Thought for 12.3s"
    )
    assert sample(80, thinking_label="Musing", thinking_header=False)[0].text == "Thinking 7.1s"


def test_a_trace_shows_its_last_rows_at_a_steady_height():
    with Chat() as chat:
        chat.begin().think("step 0\n")
        assert chat.rows == ["▾ Thinking 0.0s", "  step 0", *[""] * 5, "Thinking…", ">"]
        chat.think(STEPS)
        assert chat.rows[0] == "▸ Thinking 0.0s · 9 lines · Ctrl+T to expand"
        assert (steps_in(chat), len(chat.rows)) == ([4, 5, 6, 7, 8], 9)


def test_a_preview_of_wide_rows_gets_the_height_that_was_asked_for():
    with Chat(config={"thinking_preview_rows": 18}) as chat:
        assert chat.begin().think(("wide " * 14 + "\n") * 30).text.count("\n  wide") == 18


def test_the_timer_moves_once_a_second():
    with Chat() as chat:
        frames = chat.begin().think("a").app.render_counter
        assert chat.send(Wait(7.2)).rows[0] == "▾ Thinking 7.0s"
        assert chat.app.render_counter == frames + 7
        assert chat.think("b").rows[0] == "▾ Thinking 7.0s"


@pytest.mark.parametrize("event", [chunk(content="Yes"), chunk(tool_calls=[{"index": 0}])])
def test_it_freezes_at_the_first_text_or_tool_call_though_the_end_comes_late(event):
    with Chat() as chat:
        chat.begin().say(START, summary("Hm.")).send(Wait(2)).say(chunk(content="\n"))
        chat.send(Wait(10.2)).say(event).send(Wait(5))
        chat.say(responses("output_item.done", item=REASONING))
        assert chat.rows[0] == "▸ Thought for 12.3s · 1 line · Ctrl+T to read"
        assert chat.rows[-2] == "Responding…"


@pytest.mark.parametrize(
    ("api", "config", "during", "after"),
    [
        ("openai-chat", {}, 5, 0),
        ("google-genai", {}, 0, 0),
        ("google-genai", {"thinking_while": "preview", "thinking_after": "preview"}, 5, 5),
        ("openai-chat", {"thinking_while": "collapse", "thinking_after": "full"}, 0, 8),
        ("openai-chat", {"thinking_preview_rows": 1, "thinking_after": "collapse"}, 1, 0),
    ],
)
def test_how_much_shows_while_thinking_and_after(api, config, during, after):
    with Chat(config=config) as chat:
        assert len(steps_in(chat.begin(api=api).think(STEPS))) == during
        assert len(steps_in(chat.say("Yes").end())) == after
        assert ("Ctrl+T" in chat.text) == (after < 8)


def test_a_hosts_rule_decides_too():
    with Chat(rules=[ThinkingRule("summary", model="QWEN")]) as chat:
        assert steps_in(chat.begin().say(chunk(reasoning=STEPS))) == []


def test_ctrl_t_transposes_until_there_is_thinking_then_toggles_for_good():
    with Chat() as chat:
        assert chat.send("ab", Key("c-t")).rows == ["> ba"]
        assert len(steps_in(chat.begin().think(STEPS).send(Key("c-t")))) == 8
        assert "Ctrl+T" not in chat.text
        assert len(steps_in(chat.send(Key("c-t")))) == 5
        chat.send(Key("c-t")).end().begin().think(STEPS).end()
        assert (len(steps_in(chat)), chat.rows[-1]) == (16, "> ba")


def test_thinking_in_scrollback_opens_in_a_pager():
    with Chat(rows=6, config={"keys": {"full-thinking": "c-o"}}) as chat:
        before = chat.begin().think(STEPS).say("Yes").end().send("draft").all_rows
        assert "Ctrl+O to read" in before[0]
        assert chat.send(Key("c-o")).rows[:2] == ["step 1", "step 2"]
        assert chat.send("G").rows[4] == "step 8"
        assert chat.send("q").all_rows == before


def test_the_pager_has_all_of_a_replys_thinking():
    with Chat() as chat:
        chat.begin().think("First").say("a").think("Second").say("b").end()
        assert chat.send(Key("c-t")).rows[:3] == ["First", "", "Second"]


def test_the_status_row_holds_each_headline_for_a_second():
    part = responses("reasoning_summary_part.added")
    with Chat() as chat:
        assert chat.begin().say(START).rows[-2] == "Thinking…"
        assert chat.say(part, summary("**Fir"), summary("st**\n\nText.")).rows[-2] == "First"
        assert chat.say(part, summary("**Second**\n\n**Bold** prose")).rows[-2] == "First"
        assert chat.send(Wait(2)).rows[-2] == "Second"
        assert chat.say("Yes").rows[-2] == "Responding…"


def test_a_start_event_alone_shows_the_timer_and_blank_thinking_no_box():
    with Chat(config={"thinking_box": "bordered"}) as chat:
        assert chat.begin().say(START, summary(" \n")).rows[0] == "Thinking 0.0s"
        assert chat.send(Wait(3)).say("Yes").end().rows == ["Thought for 3.1s", "", "Yes", "", ">"]


def test_a_reply_with_no_reasoning_shows_no_thinking_label():
    with Chat() as chat:
        chat.begin().think("").say(chunk(reasoning_content="\n\n"), chunk(content="Yes")).end()
        assert b"Th" not in chat._emulator.written


@pytest.mark.parametrize("api", STREAMS)
def test_each_providers_stream(api):
    with Chat(config={"thinking_after": "full"}) as chat:
        chat.begin().say(*STREAMS[api]).end()
        assert chat.rows[1:] == ["  Hmm.", "", "Yes.", "", ">"]
        assert chat.rows[0].endswith("· high") == (api == "openai-responses")
        assert chat.reply.source == "Yes."
