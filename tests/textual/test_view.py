import pytest
from textual_host import in_event_loop, rows, running, send, settle, style_at, until

import richinput
from richinput.testing import Key, Resize
from richinput.textual import MarkdownInput, MarkdownView
from richinput.textual import view as view_module
from richinput.transcript import flow

from textual import events  # isort: skip
from textual.containers import VerticalScroll  # isort: skip

SECTION = """## Step {n}

The error falls as $e_k \\le C r^k$, so **a few more passes** are enough for run {n}.

| Pass | What it found, at some length |
|--:|:--|
| {n} | 0.25 |

```python
limit = {n}
```

"""


def document(sections):
    return "".join(SECTION.format(n=n) for n in range(sections))


def rendered(text, width):
    return richinput.render(text, width).plain.split("\n")


@pytest.fixture(autouse=True)
def short_rest(monkeypatch):
    monkeypatch.setattr(view_module, "_REST", 0.01)


@in_event_loop
async def test_a_stream_shows_as_it_comes_and_lays_out_again_on_a_resize():
    view, text = MarkdownView(), document(1) + "So $x^2$"
    view.append(text[:4])
    async with running(view, size=(60, 30)) as pilot:
        assert rows(view)[0] == "S"
        for start in range(4, len(text), 23):
            view.append(text[start : start + 23])
            await settle(pilot)
            rows(view)
        assert (view.text, rows(view)) == (text, rendered(text, 60))
        await send(pilot, Resize(30, 30))
        assert rows(view) == rendered(text, 30)
        view.update("*short*")
        await settle(pilot)
        assert (view.text, rows(view)) == ("*short*", ["short"])


@pytest.mark.parametrize(
    "parts",
    [
        ["See [it].\n\nMore.\n\nAnd more.\n\n", "[it]: https://example.com"],
        ["| a |\n|-|\n", "| [b](c"],
        ["start " + "word " * 3400, "end"],
    ],
    ids=["late definition", "unclosed link", "endless line"],
)
@in_event_loop
async def test_a_stream_that_pauses_shows_as_the_whole_text_does(parts):
    view = MarkdownView()
    async with running(VerticalScroll(view), size=(102, 200)) as pilot:
        for part in parts:
            view.append(part)
            await settle(pilot)
        await until(pilot, lambda: rows(view) == rendered("".join(parts), 102))


@in_event_loop
async def test_a_stream_loses_its_byte_order_mark_and_has_a_cut_emoji_whole():
    view = MarkdownView()
    async with running(view) as pilot:
        for delta in ("", "\ufeff- a \ud83d", "\ude00"):
            view.append(delta)
            await settle(pilot)
        assert (rows(view), view.text[-1]) == (["• a 😀"], "😀")


@in_event_loop
async def test_a_late_definition_is_found_in_a_second_text_too():
    view = MarkdownView()
    async with running(view) as pilot:
        for word in ("this", "that"):
            view.update(f"See [{word}].\n\nMore.\n\nAnd more.\n\n")
            await settle(pilot)
            view.append(f"[{word}]: https://a.example")
            await until(pilot, lambda: rows(view) == rendered(view.text, 40))


@pytest.mark.parametrize("by", ["append", "update"])
@in_event_loop
async def test_an_append_parses_and_wraps_as_much_after_a_long_text_as_a_short(monkeypatch, by):
    monkeypatch.setattr(view_module, "_REST", 60)
    calls, work = [], []
    for module, name in ((flow, "next_chunk"), (view_module, "wrap")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, f=real, **k: calls.append(1) or f(*a, **k))
    for sections in (3, 60):
        text = document(sections)
        view, height = MarkdownView(text), len(rendered(text, 38))
        async with running(VerticalScroll(view)) as pilot:
            await until(pilot, lambda view=view, height=height: view.size == (38, height))
            calls.clear()
            for delta in ("More **te", "xt**.\n\n", "And more."):
                view.append(delta) if by == "append" else view.update(view.text + delta)
                await settle(pilot)
            work.append(len(calls))
    assert 0 < work[0] == work[1] < 30


@in_event_loop
async def test_a_large_open_block_is_not_parsed_again_for_every_chunk(monkeypatch):
    view, resumes = MarkdownView("word " * 600), []
    monkeypatch.setattr(view, "set_timer", lambda seconds, call: resumes.append(call))
    async with running(view, size=(200, 30)) as pilot:
        view.append("last")
        await settle(pilot)
        assert "last" not in rows(view)[-1]
        resumes[0]()
        await settle(pilot)
        assert rows(view)[-1].endswith("last")


@pytest.mark.parametrize("height", ["height: 6", "max-height: 6"])
@in_event_loop
async def test_with_a_limited_height_it_scrolls_and_follows_the_end_until_the_user_leaves(height):
    view = MarkdownView("a")
    async with running(view, css=f"MarkdownView {{ {height}; }}") as pilot:
        assert not view.focusable
        view.append("\n\n" + document(3))
        await until(pilot, lambda: rows(view) == rendered(view.text, 38)[-6:])
        assert view.focusable
        view.scroll_home(animate=False)
        view.append("More")
        await settle(pilot)
        assert rows(view) == rendered(view.text, 38)[:6]


@in_event_loop
async def test_a_selection_shows_and_is_copied_with_wrapped_lines_joined():
    code = "total = first_value + second_value + third_value"
    item = "An item that is long enough to wrap at **this** width"
    view = MarkdownView(f"- {item}\n\n```\n{code}\n```")
    async with running(view, MarkdownInput(), size=(30, 20)) as pilot:
        plain = style_at(view, 0, 0).bgcolor
        for kind, x, y in ((events.MouseDown, 5, 0), (events.MouseMove, 24, 5)):
            pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await settle(pilot)
        assert style_at(view, 6, 0).bgcolor != plain == style_at(view, 3, 0).bgcolor
        assert style_at(view, 6, 0).color == style_at(view, 3, 0).color
        await send(pilot, Key("c-c"))
        expected = f"{item[3:].replace('*', '')}\n\n{'─' * 30}\n{code}"
        assert pilot.app.clipboard.rstrip() == expected
