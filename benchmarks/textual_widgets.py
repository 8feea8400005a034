"""CPU time of the Textual widgets beside Textual's own, with layout and painting included.

Each runs in a headless 100×40 app whose frames are turned into terminal output, as on a real one.
A chunk is 16 characters, and those of a stream come 100 a second, as from a fast model. A key
waits for its frame. The cost of an app that does the same waiting with no input is taken off.
"""

import argparse
import asyncio
import gc
import time

from streaming import CHUNK, SECTION
from textual import events
from textual.app import App
from textual.containers import VerticalScroll
from textual.widgets import Markdown, TextArea

from richinput.textual import MarkdownInput, MarkdownView

CHUNKS, PACE = 120, 0.01
TYPED = "so the next pass is cheaper "


def document(kilobytes, first=0):
    count = max(1, round(kilobytes * 1000 / len(SECTION)))
    return "".join(SECTION.format(n=first + n) for n in range(count))


class Host(App):
    CSS = "TextArea, MarkdownInput { height: auto; max-height: 20; }"

    def __init__(self, widget):
        super().__init__()
        self.widget = widget

    def compose(self):
        yield self.widget

    def _display(self, screen, renderable):
        """A headless app would skip this work."""
        if hasattr(renderable, "render_segments"):
            renderable.render_segments(self.console)


async def settle():
    """Waits until the app is idle."""
    while True:
        before = time.process_time()
        await asyncio.sleep(0.1)
        if time.process_time() - before < 0.003:
            return


async def timed(steps, pace):
    """Milliseconds for each step, and for all that it sets off."""
    await settle()
    gc.collect()
    gc.freeze()
    spent = []
    for waiting in (True, False):
        start = time.process_time()
        for step in steps[: 10 if waiting else None]:
            if not waiting and (result := step()) and asyncio.iscoroutine(result):
                await result
            await asyncio.sleep(pace)
        if not waiting:
            await settle()
        spent.append((time.process_time() - start) / len(steps[: 10 if waiting else None]))
    gc.unfreeze()
    return 1000 * (spent[1] - spent[0])


async def stream(kind, kilobytes):
    view = kind(document(kilobytes))
    more = document(3, first=9000)
    chunks = [more[at : at + CHUNK] for at in range(0, CHUNKS * CHUNK, CHUNK)]
    app = Host(VerticalScroll(view))
    gc.collect()
    start = time.process_time()
    async with app.run_test(size=(100, 40)) as pilot:
        app.widget.anchor()
        await settle()
        opening = 1000 * (time.process_time() - start)
        theirs = Markdown.get_stream(view) if kind is Markdown else None
        write = theirs.write if theirs else view.append
        chunk = await timed([lambda chunk=chunk: write(chunk) for chunk in chunks], PACE)
        resize = await timed([lambda: pilot.resize_terminal(90, 40)], 0)
        if theirs:
            await theirs.stop()
    return opening, chunk, resize


async def typing(kind, kilobytes):
    """Both type at the end of a paragraph that follows the document."""
    text = document(kilobytes) + "And"
    app = Host(kind(text))
    gc.collect()
    start = time.process_time()
    async with app.run_test(size=(100, 40)):
        if kind is TextArea:
            app.widget.cursor_blink = False
            app.widget.move_cursor(app.widget.document.end)
        await settle()
        opening = 1000 * (time.process_time() - start)

        def press(key, character=None):
            return lambda: app.post_message(events.Key(key, character))

        letters = [press("space" if char == " " else char, char) for char in TYPED]
        letter = await timed(letters, 0.025)
        up = await timed([press("up")] * 25, 0.025)
        assert app.widget.text == text + TYPED
    return opening, letter, up


async def table(measure, kinds, columns, sizes, largest_for_peer):
    for kind in kinds:  # This loads the modules and lexers.
        async with Host(kind(document(1, first=5000))).run_test():
            await settle()
    print(f"\n{'ms':24}" + "".join(f"{column:>16}" for column in columns))
    for size in sizes:
        peer = await measure(kinds[1], size) if size <= largest_for_peer else None
        ours = await measure(kinds[0], size)
        if peer:
            print(f"{f'{kinds[1].__name__}, {size} KB':24}" + "".join(f"{x:16.1f}" for x in peer))
        cells = [
            f"{x:.1f} ({x / peer[at]:.2f})" if peer else f"{x:.1f}" for at, x in enumerate(ours)
        ]
        print(f"{f'{kinds[0].__name__}, {size} KB':24}" + "".join(f"{x:>16}" for x in cells))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["view", "input"])
    only = parser.parse_args().only
    if only != "input":  # Textual's Markdown takes minutes on 200 KB.
        columns = ("opening", "a chunk", "a resize")
        await table(stream, (MarkdownView, Markdown), columns, (2, 20, 200), 20)
    if only != "view":
        columns = ("opening", "a letter", "Up")
        await table(typing, (MarkdownInput, TextArea), columns, (1, 10, 100), 100)


if __name__ == "__main__":
    asyncio.run(main())
